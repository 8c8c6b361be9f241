// Aligns two series of feature vectors by dynamic time warping.
#include <math.h>
#include "../support.h"

static double mind(double a, double b) { return a < b ? a : b; }

static void time_warping(int n, const double *a, const double *b, double *w) {
  for (int i = 1; i < n; i++)
    w[i * n + 0] = w[0 * n + i] = 1e9;
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n; j++) {
      double c = 0;
      for (int k = 0; k < 4; k++)
        c += fabs(a[i * 4 + k] - b[j * 4 + k]);
      w[i * n + j] = c + mind(w[(i - 1) * n + j - 1], mind(w[(i - 1) * n + j], w[i * n + j - 1]));
    }
}

int main(void) {
  int n = opaque(300);
  double *a = allocate(n * 4 * sizeof(double));
  double *b = allocate(n * 4 * sizeof(double));
  double *w = allocate(n * n * sizeof(double));
  fill_doubles(a, n * 4);
  fill_doubles(b, n * 4);
  for (int round = 0; round < opaque(35); round++) {
    time_warping(n, a, b, w);
  }
  report_bytes(w, n * n * sizeof(double));
  return 0;
}
