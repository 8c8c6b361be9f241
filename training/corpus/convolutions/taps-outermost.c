// Convolves fully by adding one shifted image for each tap.
#include "../support.h"

static void taps_outermost(int n, int k, const double *in, const double *w, double *out) {
  for (int i = 0; i < k; i++)
    for (int j = 0; j < k; j++)
      for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++)
          out[(y + i) * (n + k) + x + j] += w[i * k + j] * in[y * n + x];
}

int main(void) {
  int n = opaque(200), k = opaque(9);
  double *in = allocate(n * n * sizeof(double));
  double *w = allocate(k * k * sizeof(double));
  double *out = allocate((n + k) * (n + k) * sizeof(double));
  fill_doubles(in, n * n);
  fill_doubles(w, k * k);
  for (int round = 0; round < opaque(8); round++) {
    taps_outermost(n, k, in, w, out);
  }
  report_bytes(out, (n + k) * (n + k) * sizeof(double));
  return 0;
}
