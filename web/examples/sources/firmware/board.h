// The registers and the drivers of an imaginary thermostat.
#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define SENSOR REGISTER(0x40000000)
#define HEATER REGISTER(0x40000004)
#define UART_STATUS REGISTER(0x40001000)
#define UART_DATA REGISTER(0x40001004)
#define SPI_DATA REGISTER(0x40002000)

#define UART_OVERRUN 1u

void uart_put(char character);
void print(const char *format, ...);
uint8_t spi_exchange(uint8_t byte);
