// Multiplies matrices by adding multiples of rows.
#include "../support.h"

static void row_updates(int n, const float *a, const float *b, float *c) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
}

int main(void) {
  int n = opaque(300);
  float *a = allocate(n * n * sizeof(float));
  float *b = allocate(n * n * sizeof(float));
  float *c = allocate(n * n * sizeof(float));
  fill_floats(a, n * n);
  fill_floats(b, n * n);
  for (int run = 0; run < opaque(3); run++) {
    row_updates(n, a, b, c);
  }
  report_bytes(c, n * n * sizeof(float));
  return 0;
}
