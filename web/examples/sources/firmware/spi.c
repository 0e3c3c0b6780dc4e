// A driver that this firmware does not use.
#include "board.h"

uint8_t spi_exchange(uint8_t byte) {
  SPI_DATA = byte;
  return SPI_DATA;
}
