#include <stdint.h>

int celsius(uint32_t reading);
uint32_t crc32(const char *bytes, int length);
int format_decimal(char *out, int value);
int format_hex(char *out, uint32_t value);
