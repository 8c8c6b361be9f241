// Tests points against a polygon by counting edge crossings.
#include "../support.h"

enum { ROUNDS = 10000 };

static int inside(int n, const float *x, const float *y, float px, float py) {
  int odd = 0;
  for (int i = 0, j = n - 1; i < n; j = i++)
    if ((y[i] > py) != (y[j] > py) && px < (x[j] - x[i]) * (py - y[i]) / (y[j] - y[i]) + x[i]) odd = !odd;
  return odd;
}

int main(void) {
  int n = opaque(300);
  float *corner = allocate(8 * n), p[2];
  uint64_t digest = 0;
  fill_floats(corner, 2 * n);
  for (int t = 0; t < ROUNDS; t++) {
    fill_floats(p, 2);
    digest = digest * 3 + inside(n, corner, corner + n, p[0], p[1]);
  }
  report(digest);
}
