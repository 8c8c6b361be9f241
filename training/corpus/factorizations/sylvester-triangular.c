// Solves AX + XB = C for triangular A and B.
#include "../support.h"

enum { N = 170 };
static double a[N][N], b[N][N], c[N][N], x[N][N];

static void sylvester_triangular(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      double s = c[i][j];
      for (int k = 0; k < i; k++)
        s -= a[i][k] * x[k][j];
      for (int k = 0; k < j; k++)
        s -= x[i][k] * b[k][j];
      x[i][j] = s / (a[i][i] + b[j][j]);
    }
}

int main(void) {
  fill_doubles(a, N * N);
  fill_doubles(b, N * N);
  fill_doubles(c, N * N);
  for (int i = 0; i < N; i++)
    a[i][i] += 2 * N;
  for (int pass = 0; pass < opaque(2); pass++) {
    sylvester_triangular();
  }
  report_bytes(x, sizeof x);
  return 0;
}
