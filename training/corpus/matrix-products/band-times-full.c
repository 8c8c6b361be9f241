// Multiplies a band matrix by a full one.
#include "../support.h"

#define BAND 15

static void band_times_full(int n, int m, double a[n][BAND], double b[n + BAND][m], double c[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < BAND; k++)
        c[i][j] += a[i][k] * b[i + k][j];
}

int main(void) {
  int n = opaque(400), m = opaque(300);
  double (*a)[BAND] = allocate(n * BAND * sizeof(double));
  double (*b)[m] = allocate((n + BAND) * m * sizeof(double));
  double (*c)[m] = allocate(n * m * sizeof(double));
  fill_doubles(a, n * BAND);
  fill_doubles(b, (n + BAND) * m);
  for (int repeat = 0; repeat < opaque(30); repeat++) {
    band_times_full(n, m, a, b, c);
  }
  report_bytes(c, n * m * sizeof(double));
  return 0;
}
