// Solves an upper triangular system by eliminating columns.
#include <string.h>
#include "../support.h"

#define N 600
static double u[N][N], x[N];

void back_substitution(void) {
  for (int j = N - 1; j >= 0; j--) {
    x[j] /= u[j][j];
    for (int i = 0; i < j; i++)
      x[i] -= u[i][j] * x[j];
  }
}

int main(void) {
  fill_doubles(u, N * N);
  fill_doubles(x, N);
  for (int i = 0; i < N; i++)
    u[i][i] += N;
  void *x_start = memcpy(allocate(sizeof x), x, sizeof x);
  for (int round = 0; round < opaque(66); round++) {
    memcpy(x, x_start, sizeof x);
    back_substitution();
  }
  report_bytes(x, sizeof x);
  return 0;
}
