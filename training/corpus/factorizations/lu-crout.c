// Factors a matrix into separate L and unit U with dot products.
#include "../support.h"

enum { N = 220 };
static double a[N][N], l[N][N], u[N][N];

static void lu_crout(void) {
  for (int j = 0; j < N; j++) {
    for (int i = j; i < N; i++) {
      double s = a[i][j];
      for (int k = 0; k < j; k++)
        s -= l[i][k] * u[k][j];
      l[i][j] = s;
    }
    for (int i = j; i < N; i++) {
      double s = a[j][i];
      for (int k = 0; k < j; k++)
        s -= l[j][k] * u[k][i];
      u[j][i] = s / l[j][j];
    }
  }
}

int main(void) {
  fill_doubles(a, N * N);
  for (int i = 0; i < N; i++)
    a[i][i] += N;
  for (int pass = 0; pass < opaque(2); pass++) {
    lu_crout();
  }
  report_bytes(l, sizeof l);
  report_bytes(u, sizeof u);
  return 0;
}
