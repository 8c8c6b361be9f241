// Walks all subsets in Gray-code order, keeping several running totals.
#include "../support.h"

enum { ITEMS = 16, LIMITS = 6, ROUNDS = 30 };
static int weight[ITEMS][LIMITS];

int main(void) {
  uint64_t fitting = 0;
  for (int t = 0; t < ROUNDS; t++) {
    int load[LIMITS] = {0};
    fill_ints(weight, ITEMS * LIMITS, 100);
    for (uint32_t step = 1; step < 1 << ITEMS; step++) {
      int item = __builtin_ctz(step), sign = (step ^ step >> 1) >> item & 1 ? 1 : -1, fits = 1;
      for (int k = 0; k < LIMITS; k++) fits &= (load[k] += sign * weight[item][k]) < 450;
      fitting += fits;
    }
  }
  report(fitting);
}
