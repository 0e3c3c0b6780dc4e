// The serial port. Its interrupt collects what arrives.
#include "board.h"

static uint8_t received[256];
static uint8_t next_free, next_unread;

void uart_put(char character) {
  UART_DATA = character;
}

int uart_get(void) {
  return next_unread == next_free ? -1 : received[next_unread++];
}

static void report_overrun(uint32_t status) {
  print("uart: overrun, status %x\n", status);
}

void uart_handler(void) {
  uint32_t status = UART_STATUS;
  if (status & UART_OVERRUN) report_overrun(status);
  received[next_free++] = UART_DATA;
}
