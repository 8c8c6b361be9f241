// Factors a matrix into L and U by updating the trailing block.
#include <string.h>
#include "../support.h"

static void lu_right_looking(int n, double *a) {
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++) {
      a[i * n + k] /= a[k * n + k];
      for (int j = k + 1; j < n; j++)
        a[i * n + j] -= a[i * n + k] * a[k * n + j];
    }
}

int main(void) {
  int n = opaque(260);
  double *a = allocate(n * n * sizeof(double));
  fill_doubles(a, n * n);
  for (int i = 0; i < n; i++)
    a[i * n + i] += n;
  void *a_start = memcpy(allocate(n * n * sizeof(double)), a, n * n * sizeof(double));
  for (int round = 0; round < opaque(2); round++) {
    memcpy(a, a_start, n * n * sizeof(double));
    lu_right_looking(n, a);
  }
  report_bytes(a, n * n * sizeof(double));
  return 0;
}
