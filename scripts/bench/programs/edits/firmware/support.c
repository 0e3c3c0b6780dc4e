// Stands for a vendor's library.
#include "support.h"

#define STEP(crc) ((crc) >> 1 ^ ((crc) & 1 ? 0xEDB88320u : 0))
#define NIBBLE(crc) STEP(STEP(STEP(STEP(crc))))
#define FOUR(n) NIBBLE(NIBBLE(n)), NIBBLE(NIBBLE(n + 1)), NIBBLE(NIBBLE(n + 2)), NIBBLE(NIBBLE(n + 3))
#define SIXTEEN(n) FOUR(n), FOUR(n + 4), FOUR(n + 8), FOUR(n + 12)
#define SIXTY_FOUR(n) SIXTEEN(n), SIXTEEN(n + 16), SIXTEEN(n + 32), SIXTEEN(n + 48)

static const uint32_t crc_table[256] = {SIXTY_FOUR(0u), SIXTY_FOUR(64u), SIXTY_FOUR(128u), SIXTY_FOUR(192u)};

uint32_t crc32(const char *bytes, int length) {
    uint32_t crc = ~0u;
    while (length-- > 0) crc = crc >> 8 ^ crc_table[(uint8_t)(crc ^ *bytes++)];
    return ~crc;
}

int celsius(uint32_t reading) {
    static const int8_t curve[16] = {-40, -22, -10, -1, 7, 14, 21, 28, 35, 42, 50, 59, 70, 84, 102, 125};
    return curve[reading >> 8 & 15];
}

static int format(char *out, uint32_t value, uint32_t base) {
    int length = value >= base ? format(out, value / base, base) : 0;
    out[length] = "0123456789abcdef"[value % base];
    return length + 1;
}

int format_decimal(char *out, int value) {
    if (value >= 0) return format(out, value, 10);
    *out = '-';
    return 1 + format(out + 1, -value, 10);
}

int format_hex(char *out, uint32_t value) { return format(out, value, 16); }
