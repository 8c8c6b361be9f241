// The lower triangle of a cubic kernel matrix, mirrored.
#include "../support.h"

enum { ROUNDS = 3 };

void gram(int n, int d, double k[n][n], double x[n][d]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++) {
      double dot = 1;
      for (int f = 0; f < d; f++) dot += x[i][f] * x[j][f];
      k[j][i] = k[i][j] += dot * dot * dot;
    }
}

int main(void) {
  int n = opaque(280), d = opaque(90);
  void *x = allocate(8 * n * d), *k = allocate(8 * n * n);
  fill_doubles(x, n * d);
  for (int t = 0; t < ROUNDS; t++) gram(n, d, k, x);
  report_bytes(k, 8 * n * n);
}
