// Staggered real and imaginary updates of a wave function on a long line.
#include "../support.h"

enum { ROUNDS = 150 };

void kick(size_t n, double *to, const double *from, const double *potential, double dt) {
  for (size_t i = 1; i + 1 < n; i++)
    to[i] += dt * ((2 + potential[i]) * from[i] - from[i - 1] - from[i + 1]);
}

int main(void) {
  size_t n = opaque(50000);
  double *re = allocate(8 * n), *im = allocate(8 * n), *potential = allocate(8 * n);
  fill_doubles(re, n);
  fill_doubles(potential, n);
  for (int t = 0; t < ROUNDS; t++) {
    kick(n, re, im, potential, 0.1);
    kick(n, im, re, potential, -0.1);
  }
  report_bytes(re, 8 * n);
}
