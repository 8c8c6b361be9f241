// Inverts a matrix in place by Gauss-Jordan elimination.
#include <string.h>
#include "../support.h"

int main(void) {
  int n = opaque(200);
  float (*a)[n] = allocate(n * n * sizeof(float));
  fill_floats(a, n * n);
  for (int i = 0; i < n; i++)
    a[i][i] += n;
  void *a_start = memcpy(allocate(n * n * sizeof(float)), a, n * n * sizeof(float));
  for (int pass = 0; pass < opaque(2); pass++) {
    memcpy(a, a_start, n * n * sizeof(float));
    for (int k = 0; k < n; k++) {
      float p = 1 / a[k][k];
      a[k][k] = 1;
      for (int j = 0; j < n; j++)
        a[k][j] *= p;
      for (int i = 0; i < n; i++)
        if (i != k) {
          float f = a[i][k];
          a[i][k] = 0;
          for (int j = 0; j < n; j++)
            a[i][j] -= f * a[k][j];
        }
    }
  }
  report_bytes(a, n * n * sizeof(float));
  return 0;
}
