// Prices an option with early exercise on a binomial tree.
#include "../support.h"

static double maxd(double a, double b) { return a > b ? a : b; }

static void american_option(int n, const double *restrict price, double *restrict value) {
  for (int j = 0; j <= n; j++)
    value[j] = 0.01 + maxd(0, 1.2 - price[2 * j]);
  for (int t = n - 1; t >= 0; t--)
    for (int j = 0; j <= t; j++)
      value[j] = maxd(0.499 * value[j] + 0.5 * value[j + 1], 1.2 - price[n - t + 2 * j]);
}

int main(void) {
  const int n = 1500;
  double *price = allocate((2 * n + 1) * sizeof(double));
  double *value = allocate((n + 1) * sizeof(double));
  fill_doubles(price, 2 * n + 1);
  for (int run = 0; run < opaque(14); run++) {
    american_option(n, price, value);
  }
  report_bytes(value, (n + 1) * sizeof(double));
  return 0;
}
