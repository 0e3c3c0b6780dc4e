// Keeps a room at 21 degrees.
#include "board.h"

static const int8_t degrees_by_reading[16] = {-8, -3, 1, 5, 8, 11, 14, 16, 18, 20, 22, 24, 27, 30, 35, 42};
static volatile int is_due;
int target_degrees = 21;

__attribute__((noinline)) int read_degrees(void) {
  return degrees_by_reading[SENSOR % 16];
}

void timer_handler(void) {
  is_due = 1;
}

void self_test(void) {
  print("sensor: %d degrees\n", read_degrees());
}

int main(void) {
  for (;;) {
    while (!is_due) {
    }
    is_due = 0;
    HEATER = read_degrees() < target_degrees;
  }
}
