// The long-run mean of the logistic map across its growth rates.
#include "../support.h"

enum { RATES = 1000, ROUNDS = 3000 };
static double x[RATES], mean[RATES];

int main(void) {
  for (int r = 0; r < RATES; r++) x[r] = 0.3;
  for (int r = 0; r < RATES; r++)
    for (int t = 0; t < ROUNDS; t++) {
      x[r] = (2.9 + r * 0.001) * x[r] * (1 - x[r]);
      mean[r] += x[r] / ROUNDS;
    }
  report_bytes(mean, sizeof mean);
}
