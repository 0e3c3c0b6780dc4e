// A Cortex-M thermometer that reports over a serial port.
#include "support.h"

#define SENSOR (*(volatile uint32_t *)0x40012000)
#define SERIAL (*(volatile uint32_t *)0x40011000)

static char line[32];

static void send(const char *text, int length) {
    while (length-- > 0) SERIAL = *text++;
}

void reset(void) {
    for (;;) {
        int length = format_decimal(line, celsius(SENSOR));
        uint32_t sum = crc32(line, length); // or: uint32_t sum = line[0] ^ length;
        length += format_hex(line + length, sum); // or: line[length++] = sum;
        send(line, length);
    }
}

extern char stack_top[];
__attribute__((section(".vectors"))) const void *const vectors[] = {stack_top, reset};
