// Quadratic-form outlier scores of samples.
#include "../support.h"

enum { ROUNDS = 3 };

void score(int n, int d, float out[n], float x[n][d], float precision[d][d]) {
  for (int i = 0; i < n; i++)
    for (int a = 0; a < d; a++)
      for (int b = 0; b < d; b++) out[i] += (x[i][a] - 1) * precision[a][b] * (x[i][b] - 1);
}

int main(void) {
  int n = opaque(1000), d = opaque(40);
  void *x = allocate(4 * n * d), *precision = allocate(4 * d * d), *out = allocate(4 * n);
  fill_floats(x, n * d);
  fill_floats(precision, d * d);
  for (int t = 0; t < ROUNDS; t++) score(n, d, out, x, precision);
  report_bytes(out, 4 * n);
}
