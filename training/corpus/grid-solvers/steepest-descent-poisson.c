// Matrix-free steepest descent on a shifted Poisson problem.
#include "../support.h"

enum { N = 220, ROUNDS = 51 };
static double x[N * N], r[N * N], ar[N * N];

int main(void) {
  fill_doubles(r, N * N);
  for (int t = 0; t < ROUNDS; t++) {
    double rr = 0, rar = 0;
    for (int p = N; p < N * N - N; p++) ar[p] = 4.01 * r[p] - r[p - 1] - r[p + 1] - r[p - N] - r[p + N];
    for (int p = N; p < N * N - N; p++) rr += r[p] * r[p];
    for (int p = N; p < N * N - N; p++) rar += r[p] * ar[p];
    for (int p = N; p < N * N - N; p++) x[p] += rr / rar * r[p];
    for (int p = N; p < N * N - N; p++) r[p] -= rr / rar * ar[p];
  }
  report_bytes(x, sizeof x);
}
