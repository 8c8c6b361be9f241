// Recursive multigrid V-cycles on a line.
#include "../support.h"

enum { N = 16384, ROUNDS = 60 };
static double values[3 * N], sources[3 * N];

static void cycle(double *u, double *f, int n) {
  for (int i = 1; i < n; i++) u[i] = (u[i - 1] + u[i + 1] + f[i]) / 2;
  if (n == 2) return;
  double *e = u + n + 1, *r = f + n + 1;
  for (int i = 1; i < n / 2; i++) {
    e[i] = 0;
    r[i] = f[2 * i - 1] + 2 * f[2 * i] + f[2 * i + 1] + u[2 * i - 2] - 2 * u[2 * i] + u[2 * i + 2];
  }
  cycle(e, r, n / 2);
  for (int i = 0; i < n / 2; i++) {
    u[2 * i] += e[i];
    u[2 * i + 1] += (e[i] + e[i + 1]) / 2;
  }
}

int main(void) {
  fill_doubles(sources, N);
  for (int t = 0; t < ROUNDS; t++) cycle(values, sources, N);
  report_bytes(values, sizeof values);
}
