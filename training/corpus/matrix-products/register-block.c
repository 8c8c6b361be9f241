// Multiplies matrices two rows and two columns at a time.
#include "../support.h"

static void register_block(int n, const double *restrict a, const double *restrict b, double *restrict c) {
  for (int i = 0; i < n; i += 2)
    for (int j = 0; j < n; j += 2) {
      double p = 0, q = 0, r = 0, s = 0;
      for (int k = 0; k < n; k++) {
        p += a[i * n + k] * b[k * n + j];
        q += a[i * n + k] * b[k * n + j + 1];
        r += a[(i + 1) * n + k] * b[k * n + j];
        s += a[(i + 1) * n + k] * b[k * n + j + 1];
      }
      c[i * n + j] = p;
      c[i * n + j + 1] = q;
      c[(i + 1) * n + j] = r;
      c[(i + 1) * n + j + 1] = s;
    }
}

int main(void) {
  const int n = 200;
  double *a = allocate(n * n * sizeof(double));
  double *b = allocate(n * n * sizeof(double));
  double *c = allocate(n * n * sizeof(double));
  fill_doubles(a, n * n);
  fill_doubles(b, n * n);
  for (int repeat = 0; repeat < opaque(3); repeat++) {
    register_block(n, a, b, c);
  }
  report_bytes(c, n * n * sizeof(double));
  return 0;
}
