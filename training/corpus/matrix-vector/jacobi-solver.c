// Iterates towards the solution of a dense system, skipping the diagonal.
#include "../support.h"

int main(void) {
  const int n = 330;
  float *a = allocate(n * n * sizeof(float));
  float *b = allocate(n * sizeof(float));
  float *x = allocate(n * sizeof(float));
  float *y = allocate(n * sizeof(float));
  fill_floats(a, n * n);
  fill_floats(b, n);
  fill_floats(x, n);
  for (int i = 0; i < n; i++)
    a[i * n + i] += 2 * n;
  for (int repeat = 0; repeat < opaque(8); repeat++) {
    for (int t = 0; t < 8; t++) {
      for (int i = 0; i < n; i++) {
        float s = b[i];
        for (int j = 0; j < n; j++)
          if (j != i) s -= a[i * n + j] * x[j];
        y[i] = s / a[i * n + i];
      }
      for (int i = 0; i < n; i++)
        x[i] = y[i];
    }
  }
  report_bytes(x, n * sizeof(float));
  report_bytes(y, n * sizeof(float));
  return 0;
}
