// Scales every middle-axis fibre of a tensor to unit length.
#include <math.h>
#include "../support.h"

int main(void) {
  int l = opaque(20), m = opaque(64), n = opaque(110);
  float *x = allocate(l * m * n * sizeof(float));
  float *y = allocate(l * m * n * sizeof(float));
  fill_floats(x, l * m * n);
  for (int pass = 0; pass < opaque(24); pass++) {
    for (int i = 0; i < l; i++)
      for (int k = 0; k < n; k++) {
        float s = 0;
        for (int j = 0; j < m; j++)
          s += x[(i * m + j) * n + k] * x[(i * m + j) * n + k];
        s = 1 / sqrtf(s);
        for (int j = 0; j < m; j++)
          y[(i * m + j) * n + k] = s * x[(i * m + j) * n + k];
      }
  }
  report_bytes(y, l * m * n * sizeof(float));
  return 0;
}
