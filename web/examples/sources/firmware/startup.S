// The vector table of a Cortex-M3, and the code that runs before main.
  .syntax unified
  .thumb

  .section .vectors, "a", %progbits
  .global vectors
  .type vectors, %object
vectors:
  .word stack_top
  .word reset_handler
  .word fault_handler
  .word fault_handler
  .word timer_handler
  .word uart_handler
  .size vectors, . - vectors

  .section .text.reset_handler, "ax", %progbits
  .global reset_handler
  .type reset_handler, %function
reset_handler:
  bl init_memory
  bl main
  b .
  .size reset_handler, . - reset_handler

  .section .text.fault_handler, "ax", %progbits
  .weak fault_handler
  .type fault_handler, %function
fault_handler:
  b .
  .size fault_handler, . - fault_handler
