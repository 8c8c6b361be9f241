// Passes a signal through a cascade of second-order sections.
#include "../support.h"

void biquad_cascade(int n, int s, const double *restrict x, double b[restrict s][3],
    double z[restrict s][2], double *restrict y) {
  for (int i = 0; i < n; i++) {
    double v = x[i];
    for (int k = 0; k < s; k++) {
      double out = b[k][0] * v + z[k][0];
      z[k][0] = b[k][1] * v + 0.4 * out + z[k][1];
      z[k][1] = b[k][2] * v - 0.2 * out;
      v = out;
    }
    y[i] = v;
  }
}

int main(void) {
  const int n = 10000, s = 6;
  double *x = allocate(n * sizeof(double));
  double (*b)[3] = allocate(s * 3 * sizeof(double));
  double (*z)[2] = allocate(s * 2 * sizeof(double));
  double *y = allocate(n * sizeof(double));
  fill_doubles(x, n);
  fill_doubles(b, s * 3);
  for (int repeat = 0; repeat < opaque(120); repeat++) {
    biquad_cascade(n, s, x, b, z, y);
  }
  report_bytes(z, s * 2 * sizeof(double));
  report_bytes(y, n * sizeof(double));
  return 0;
}
