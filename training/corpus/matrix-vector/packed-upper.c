// Multiplies a vector by a triangular matrix packed by columns.
#include "../support.h"

void packed_upper(int n, const float *a, const float *x, float *y) {
  int p = 0;
  for (int j = 0; j < n; j++)
    for (int i = 0; i <= j; i++)
      y[i] += a[p++] * x[j];
}

int main(void) {
  const int n = 700;
  float *a = allocate(n * (n + 1) / 2 * sizeof(float));
  float *x = allocate(n * sizeof(float));
  float *y = allocate(n * sizeof(float));
  fill_floats(a, n * (n + 1) / 2);
  fill_floats(x, n);
  for (int round = 0; round < opaque(260); round++) {
    packed_upper(n, a, x, y);
  }
  report_bytes(y, n * sizeof(float));
  return 0;
}
