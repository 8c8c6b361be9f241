// Removes a seasonal profile from a series, then applies a lag-four recurrence.
#include "../support.h"

enum { YEARS = 3000, PERIOD = 12, N = YEARS * PERIOD, ROUNDS = 100 };
static double series[N], adjusted[N];

int main(void) {
  fill_doubles(series, N);
  for (int t = 0; t < ROUNDS; t++) {
    double mean[PERIOD] = {0};
    for (int m = 0; m < PERIOD; m++)
      for (int y = 0; y < YEARS; y++) mean[m] += series[y * PERIOD + m];
    for (int y = 0; y < YEARS; y++)
      for (int m = 0; m < PERIOD; m++) adjusted[y * PERIOD + m] = series[y * PERIOD + m] - mean[m] / YEARS;
    for (int i = 4; i < N; i++) series[i] = 0.3 * series[i - 4] + 0.7 * adjusted[i] + 1;
  }
  report_bytes(series, sizeof series);
}
