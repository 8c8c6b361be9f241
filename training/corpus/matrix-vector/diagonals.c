// Multiplies a vector by a band matrix stored by diagonals.
#include "../support.h"

#define N 8000
#define W 11
static double a[W][N], x[N + W], y[N];

static void diagonals(void) {
  for (int i = 0; i < N; i++) {
    y[i] = 0;
    for (int k = 0; k < W; k++)
      y[i] += a[k][i] * x[i + k];
  }
}

int main(void) {
  fill_doubles(a, W * N);
  fill_doubles(x, N + W);
  for (int round = 0; round < opaque(500); round++) {
    diagonals();
  }
  report_bytes(y, sizeof y);
  return 0;
}
