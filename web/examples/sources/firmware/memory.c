// Gives variables their first values. The linker script defines the bounds.
#include <stdint.h>

extern uint32_t data_in_flash[], data_start[], data_end[], bss_start[], bss_end[];

void init_memory(void) {
  const uint32_t *from = data_in_flash;
  for (uint32_t *to = data_start; to < data_end; to++) *to = *from++;
  for (uint32_t *to = bss_start; to < bss_end; to++) *to = 0;
}
