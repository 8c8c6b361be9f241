// Rescales each column to the unit interval.
#include "../support.h"

static float maxf(float a, float b) { return a > b ? a : b; }
static float minf(float a, float b) { return a < b ? a : b; }

int main(void) {
  int n = opaque(500), m = opaque(256);
  float *x = allocate(n * m * sizeof(float));
  float *y = allocate(n * m * sizeof(float));
  fill_floats(x, n * m);
  for (int pass = 0; pass < opaque(8); pass++) {
    for (int j = 0; j < m; j++) {
      float lo = x[0 * m + j], hi = lo;
      for (int i = 1; i < n; i++) {
        lo = minf(lo, x[i * m + j]);
        hi = maxf(hi, x[i * m + j]);
      }
      for (int i = 0; i < n; i++)
        y[i * m + j] = (x[i * m + j] - lo) / (hi - lo);
    }
  }
  report_bytes(y, n * m * sizeof(float));
  return 0;
}
