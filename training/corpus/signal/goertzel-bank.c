// Measures the power of several tones in each frame.
#include "../support.h"

static void goertzel_bank(int b, int n, int k, double x[b][n], const double *c, double power[b][k]) {
  for (int f = 0; f < b; f++)
    for (int t = 0; t < k; t++) {
      double p = 0, q = 0;
      for (int i = 0; i < n; i++) {
        double s = x[f][i] + c[t] * p - q;
        q = p;
        p = s;
      }
      power[f][t] = p * p + q * q - c[t] * p * q;
    }
}

int main(void) {
  int b = opaque(20), n = opaque(205), k = opaque(32);
  double (*x)[n] = allocate(b * n * sizeof(double));
  double *c = allocate(k * sizeof(double));
  double (*power)[k] = allocate(b * k * sizeof(double));
  fill_doubles(x, b * n);
  fill_doubles(c, k);
  for (int pass = 0; pass < opaque(36); pass++) {
    goertzel_bank(b, n, k, x, c, power);
  }
  report_bytes(power, b * k * sizeof(double));
  return 0;
}
