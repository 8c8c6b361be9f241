// Diffuses heat along a rod with two buffers.
#include "../support.h"

static void rod_heat(int n, double *u, double *v) {
  for (int t = 0; t < 200; t++) {
    for (int i = 1; i < n - 1; i++)
      v[i] = u[i] + 0.2 * (u[i - 1] - 2 * u[i] + u[i + 1]);
    for (int i = 1; i < n - 1; i++)
      u[i] = v[i] + 0.2 * (v[i - 1] - 2 * v[i] + v[i + 1]);
  }
}

int main(void) {
  int n = opaque(4000);
  double *u = allocate(n * sizeof(double));
  double *v = allocate(n * sizeof(double));
  fill_doubles(u, n);
  fill_doubles(v, n);
  for (int repeat = 0; repeat < opaque(15); repeat++) {
    rod_heat(n, u, v);
  }
  report_bytes(u, n * sizeof(double));
  report_bytes(v, n * sizeof(double));
  return 0;
}
