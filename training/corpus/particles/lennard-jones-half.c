// Lennard-Jones forces with a cut-off, visiting each pair once.
#include "../support.h"

enum { ROUNDS = 10 };

void forces(int n, const float *x, const float *y, float *fx, float *fy) {
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++) {
      float dx = x[i] - x[j], dy = y[i] - y[j], r2 = dx * dx + dy * dy;
      if (r2 > 0.2f) continue;
      float s = 0.02f / (r2 + 0.01f), s3 = s * s * s, f = s * s3 * (2 * s3 - 1);
      fx[i] += f * dx, fy[i] += f * dy;
      fx[j] -= f * dx, fy[j] -= f * dy;
    }
}

int main(void) {
  int n = opaque(600);
  float *at = allocate(8 * n), *force = allocate(8 * n);
  for (int t = 0; t < ROUNDS; t++) {
    fill_floats(at, 2 * n);
    forces(n, at, at + n, force, force + n);
  }
  report_bytes(force, 8 * n);
}
