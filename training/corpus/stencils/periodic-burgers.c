// Advances Burgers' equation on a ring.
#include "../support.h"

int main(void) {
  int n = opaque(3001);
  double *u = allocate(n * sizeof(double));
  double *v = allocate(n * sizeof(double));
  fill_doubles(u, n);
  for (int round = 0; round < opaque(10); round++) {
    for (int t = 0; t < 100; t++) {
      for (int i = 0; i < n; i++) {
        double l = u[(i + n - 1) % n], r = u[(i + 1) % n];
        v[i] = 0.5 * (l + r) - 0.1 * (r * r - l * l);
      }
      for (int i = 0; i < n; i++)
        u[i] = v[i];
    }
  }
  report_bytes(u, n * sizeof(double));
  report_bytes(v, n * sizeof(double));
  return 0;
}
