// The weighted means and second moments of a mixture model's components.
#include "../support.h"

enum { N = 800, K = 10, D = 50, ROUNDS = 8 };
static double x[N][D], share[N][K], mean[K][D], spread[K][D];

int main(void) {
  fill_doubles(x, N * D);
  fill_doubles(share, N * K);
  for (int t = 0; t < ROUNDS; t++)
    for (int k = 0; k < K; k++)
      for (int d = 0; d < D; d++) {
        for (int i = 0; i < N; i++) mean[k][d] += share[i][k] * x[i][d];
        mean[k][d] /= N;
        for (int i = 0; i < N; i++)
          spread[k][d] += share[i][k] * (x[i][d] - mean[k][d]) * (x[i][d] - mean[k][d]);
      }
  report_bytes(spread, sizeof spread);
}
