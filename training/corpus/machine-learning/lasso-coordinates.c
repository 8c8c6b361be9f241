// Coordinate descent for the lasso with soft thresholding.
#include "../support.h"

enum { ROUNDS = 40 };

static double shrink(double v, double by) { return v > by ? v - by : v < -by ? v + by : 0; }

int main(void) {
  int n = opaque(600), d = opaque(150);
  double *x = allocate(8 * n * d), *rest = allocate(8 * n), *w = allocate(8 * d);
  fill_doubles(x, n * d);
  fill_doubles(rest, n);
  for (int t = 0; t < ROUNDS; t++)
    for (int j = 0; j < d; j++) {
      double dot = 0, norm = 0;
      for (int i = 0; i < n; i++) dot += x[i * d + j] * rest[i], norm += x[i * d + j] * x[i * d + j];
      double change = shrink(w[j] + dot / norm, 0.001) - w[j];
      for (int i = 0; i < n; i++) rest[i] -= change * x[i * d + j];
      w[j] += change;
    }
  report_bytes(w, 8 * d);
}
