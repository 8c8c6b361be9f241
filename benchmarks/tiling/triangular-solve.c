// Solves L X = B in place, one right-hand side at a time.
#include "support.h"

#define N 900
#define SIDES 800

void solve(double l[N][N], double x[N][SIDES]) {
  for (int side = 0; side < SIDES; side++)
    for (int i = 0; i < N; i++) {
      for (int k = 0; k < i; k++)
        x[i][side] -= l[i][k] * x[k][side];
      x[i][side] /= l[i][i];
    }
}

int main(void) {
  double(*l)[N] = doubles(N * N, 1), (*x)[SIDES] = doubles(N * SIDES, 2);
  for (int i = 0; i < N; i++)
    l[i][i] += N;
  solve(l, x);
  print_checksum(x, sizeof(double[N][SIDES]));
  return 0;
}
