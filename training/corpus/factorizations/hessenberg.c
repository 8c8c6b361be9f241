// Reduces a matrix to Hessenberg form by elementary similarity transforms.
#include <string.h>
#include "../support.h"

void hessenberg(size_t n, double a[n][n]) {
  for (size_t k = 1; k < n - 1; k++)
    for (size_t i = k + 1; i < n; i++) {
      double f = a[i][k - 1] / a[k][k - 1];
      for (size_t j = k - 1; j < n; j++)
        a[i][j] -= f * a[k][j];
      for (size_t j = 0; j < n; j++)
        a[j][k] += f * a[j][i];
    }
}

int main(void) {
  const size_t n = 170;
  double (*a)[n] = allocate(n * n * sizeof(double));
  fill_doubles(a, n * n);
  for (size_t i = 1; i < n; i++)
    a[i][i - 1] += 8 * n;
  void *a_start = memcpy(allocate(n * n * sizeof(double)), a, n * n * sizeof(double));
  for (int run = 0; run < opaque(3); run++) {
    memcpy(a, a_start, n * n * sizeof(double));
    hessenberg(n, a);
  }
  report_bytes(a, n * n * sizeof(double));
  return 0;
}
