// Backward discounted sums through time for many series, one series at a time.
#include "../support.h"

enum { STEPS = 400, SERIES = 300, ROUNDS = 30 };
static float reward[STEPS][SERIES], value[STEPS + 1][SERIES], discount[SERIES];

int main(void) {
  fill_floats(reward, STEPS * SERIES);
  fill_floats(discount, SERIES);
  for (int t = 0; t < ROUNDS; t++) {
    for (int s = 0; s < SERIES; s++)
      for (int i = STEPS - 1; i >= 0; i--) value[i][s] = reward[i][s] + 0.6f * discount[s] * value[i + 1][s];
    for (int s = 0; s < SERIES; s++) value[STEPS][s] = value[0][s];
  }
  report_bytes(value, sizeof value);
}
