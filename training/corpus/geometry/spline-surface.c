// Evaluates a tensor-product surface from tabulated basis functions.
#include "../support.h"

enum { ROUNDS = 10 };

static void evaluate(int n, int k, float out[n][n][3], float net[k][k][3], float basis[n][k]) {
  for (int u = 0; u < n; u++)
    for (int v = 0; v < n; v++)
      for (int i = 0; i < k; i++)
        for (int j = 0; j < k; j++)
          for (int c = 0; c < 3; c++) out[u][v][c] += basis[u][i] * basis[v][j] * net[i][j][c];
}

int main(void) {
  int n = opaque(90), k = opaque(7);
  void *out = allocate(12 * n * n), *net = allocate(12 * k * k), *basis = allocate(4 * n * k);
  fill_floats(basis, n * k);
  for (int t = 0; t < ROUNDS; t++) {
    fill_floats(net, 3 * k * k);
    evaluate(n, k, out, net, basis);
  }
  report_bytes(out, 12 * n * n);
}
