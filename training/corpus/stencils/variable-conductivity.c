// Diffuses through an uneven material by way of face fluxes.
#include "../support.h"

static void variable_conductivity(int n, double *restrict u, const double *restrict k,
    double *restrict fx, double *restrict fy) {
  for (int t = 0; t < 8; t++) {
    for (int i = 0; i < n - 1; i++)
      for (int j = 0; j < n - 1; j++) {
        fx[i * n + j] = (k[i * n + j] + k[i * n + j + 1]) * (u[i * n + j + 1] - u[i * n + j]);
        fy[i * n + j] = (k[i * n + j] + k[(i + 1) * n + j]) * (u[(i + 1) * n + j] - u[i * n + j]);
      }
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        u[i * n + j] += 0.05 * (fx[i * n + j] - fx[i * n + j - 1] + fy[i * n + j] - fy[(i - 1) * n + j]);
  }
}

int main(void) {
  const int n = 220;
  double *u = allocate(n * n * sizeof(double));
  double *k = allocate(n * n * sizeof(double));
  double *fx = allocate(n * n * sizeof(double));
  double *fy = allocate(n * n * sizeof(double));
  fill_doubles(u, n * n);
  fill_doubles(k, n * n);
  for (int pass = 0; pass < opaque(13); pass++) {
    variable_conductivity(n, u, k, fx, fy);
  }
  report_bytes(u, n * n * sizeof(double));
  report_bytes(fx, n * n * sizeof(double));
  report_bytes(fy, n * n * sizeof(double));
  return 0;
}
