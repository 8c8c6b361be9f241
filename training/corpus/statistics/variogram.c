// Finds the mean squared difference of a field at each offset.
#include "../support.h"

static double sq(double x) { return x * x; }

static void variogram(int n, int l, const double *z, double *g) {
  for (int a = 0; a < l; a++)
    for (int b = 0; b < l; b++) {
      double s = 0;
      for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
          s += sq(z[i * (n + l) + j] - z[(i + a) * (n + l) + j + b]);
      g[a * l + b] = s / (2 * n * n);
    }
}

int main(void) {
  int n = opaque(90), l = opaque(12);
  double *z = allocate((n + l) * (n + l) * sizeof(double));
  double *g = allocate(l * l * sizeof(double));
  fill_doubles(z, (n + l) * (n + l));
  for (int run = 0; run < opaque(8); run++) {
    variogram(n, l, z, g);
  }
  report_bytes(g, l * l * sizeof(double));
  return 0;
}
