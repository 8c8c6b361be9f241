// Moves each point towards the kernel-weighted mean of all the samples.
#include "../support.h"

enum { D = 6, ROUNDS = 8 };

static void shift(size_t n, double (*mode)[D], double (*x)[D]) {
  for (size_t i = 0; i < n; i++) {
    double sum[D] = {0}, total = 0;
    for (size_t j = 0; j < n; j++) {
      double far = 0.05;
      for (int d = 0; d < D; d++) far += (mode[i][d] - x[j][d]) * (mode[i][d] - x[j][d]);
      double weight = 1 / (far * far);
      total += weight;
      for (int d = 0; d < D; d++) sum[d] += weight * x[j][d];
    }
    for (int d = 0; d < D; d++) mode[i][d] = sum[d] / total;
  }
}

int main(void) {
  size_t n = opaque(450);
  void *x = allocate(8 * n * D), *mode = allocate(8 * n * D);
  fill_doubles(x, n * D);
  fill_doubles(mode, n * D);
  for (int t = 0; t < ROUNDS; t++) shift(n, mode, x);
  report_bytes(mode, 8 * n * D);
}
