// Finds an upper Cholesky factor by outer-product updates in column order.
#include <math.h>
#include <string.h>
#include "../support.h"

enum { N = 192 };
static double a[N][N];

int main(void) {
  fill_doubles(a, N * N);
  for (int i = 0; i < N; i++)
    a[i][i] += 2 * N;
  void *a_start = memcpy(allocate(sizeof a), a, sizeof a);
  for (int run = 0; run < opaque(5); run++) {
    memcpy(a, a_start, sizeof a);
    for (int k = 0; k < N; k++) {
      a[k][k] = sqrt(a[k][k]);
      for (int j = k + 1; j < N; j++)
        a[k][j] /= a[k][k];
      for (int j = k + 1; j < N; j++)
        for (int i = k + 1; i <= j; i++)
          a[i][j] -= a[k][i] * a[k][j];
    }
  }
  report_bytes(a, sizeof a);
  return 0;
}
