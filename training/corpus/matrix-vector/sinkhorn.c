// Balances a matrix by alternately scaling rows and columns.
#include "../support.h"

int main(void) {
  int n = opaque(280), m = opaque(330);
  float (*k)[m] = allocate(n * m * sizeof(float));
  float *u = allocate(n * sizeof(float));
  float *v = allocate(m * sizeof(float));
  fill_floats(k, n * m);
  fill_floats(u, n);
  fill_floats(v, m);
  for (int pass = 0; pass < opaque(14); pass++) {
    for (int t = 0; t < 5; t++) {
      for (int i = 0; i < n; i++) {
        float s = 0;
        for (int j = 0; j < m; j++)
          s += k[i][j] * v[j];
        u[i] = m / s;
      }
      for (int j = 0; j < m; j++)
        v[j] = 0;
      for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
          v[j] += k[i][j] * u[i];
      for (int j = 0; j < m; j++)
        v[j] = n / v[j];
    }
  }
  report_bytes(u, n * sizeof(float));
  report_bytes(v, m * sizeof(float));
  return 0;
}
