// A vibrating membrane of varying stiffness, stepped by leapfrog.
#include "../support.h"

enum { ROUNDS = 60 };

void step(int n, float *old, const float *now, const float *speed) {
  for (int y = 1; y < n - 1; y++)
    for (int x = 1; x < n - 1; x++) {
      int p = y * n + x;
      float curve = now[p - 1] + now[p + 1] + now[p - n] + now[p + n] - 4 * now[p];
      old[p] = 2 * now[p] - old[p] + 0.2f * speed[p] * curve;
    }
}

int main(void) {
  int n = opaque(350);
  float *a = allocate(4 * n * n), *b = allocate(4 * n * n), *speed = allocate(4 * n * n);
  fill_floats(a, n * n);
  fill_floats(speed, n * n);
  for (int t = 0; t < ROUNDS; t++) {
    step(n, b, a, speed);
    step(n, a, b, speed);
  }
  report_bytes(a, 4 * n * n);
}
