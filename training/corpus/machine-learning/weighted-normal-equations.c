// Builds the normal equations of a weighted least-squares fit.
#include "../support.h"

enum { N = 900, D = 64, ROUNDS = 1 };
static double x[N][D], weight[N], y[N], lhs[D][D], rhs[D];

int main(void) {
  fill_doubles(x, N * D);
  fill_doubles(y, N);
  for (int t = 0; t < ROUNDS; t++) {
    fill_doubles(weight, N);
    for (int a = 0; a < D; a++) {
      for (int b = 0; b < D; b++)
        for (int i = 0; i < N; i++) lhs[a][b] += weight[i] * x[i][a] * x[i][b];
      for (int i = 0; i < N; i++) rhs[a] += weight[i] * x[i][a] * y[i];
    }
  }
  report_bytes(lhs, sizeof lhs);
  report_bytes(rhs, sizeof rhs);
}
