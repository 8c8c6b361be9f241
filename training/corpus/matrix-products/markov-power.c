// Raises a stochastic matrix to a power by repeated products.
#include <string.h>
#include "../support.h"

enum { N = 100 };
static double p[N][N], x[N][N], y[N][N];

static void markov_power(void) {
  for (int t = 0; t < 5; t++) {
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) {
        double s = 0;
        for (int k = 0; k < N; k++)
          s += x[i][k] * p[k][j];
        y[i][j] = s;
      }
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++)
        x[i][j] = y[i][j];
  }
}

int main(void) {
  fill_doubles(p, N * N);
  fill_doubles(x, N * N);
  for (int i = 0; i < N; i++) {
    double s = 0;
    for (int j = 0; j < N; j++)
      s += p[i][j];
    for (int j = 0; j < N; j++)
      p[i][j] /= s;
  }
  void *x_start = memcpy(allocate(sizeof x), x, sizeof x);
  for (int repeat = 0; repeat < opaque(2); repeat++) {
    memcpy(x, x_start, sizeof x);
    markov_power();
  }
  report_bytes(x, sizeof x);
  report_bytes(y, sizeof y);
  return 0;
}
