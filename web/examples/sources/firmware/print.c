// A small printf: %c, %s, %d, %u and %x, with a width.
#include <stdarg.h>

#include "board.h"

static char line[128];
static unsigned length;

__attribute__((noinline)) static void append(char character) {
  line[length++] = character;
  if (character != '\n' && length < sizeof line) return;
  for (unsigned index = 0; index < length; index++) uart_put(line[index]);
  length = 0;
}

__attribute__((noinline)) static void append_text(const char *text) {
  while (*text) append(*text++);
}

__attribute__((noinline)) static void append_number(uint32_t number, uint32_t base, int width) {
  char digits[10];
  int count = 0;
  do {
    digits[count++] = "0123456789abcdef"[number % base];
    number /= base;
  } while (number > 0);
  for (; width > count; width--) append(' ');
  while (count > 0) append(digits[--count]);
}

__attribute__((noinline)) static void append_signed(int32_t number, int width) {
  if (number < 0) append('-');
  append_number(number < 0 ? -(uint32_t)number : number, 10, width);
}

void print(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  for (; *format; format++) {
    if (*format != '%') {
      append(*format);
      continue;
    }
    int width = 0;
    for (format++; *format >= '0' && *format <= '9'; format++) width = width * 10 + (*format - '0');
    switch (*format) {
      case 'c': append(va_arg(arguments, int)); break;
      case 's': append_text(va_arg(arguments, const char *)); break;
      case 'd': append_signed(va_arg(arguments, int), width); break;
      case 'u': append_number(va_arg(arguments, unsigned), 10, width); break;
      case 'x': append_number(va_arg(arguments, unsigned), 16, width); break;
      default: append('%');
    }
  }
  va_end(arguments);
}
