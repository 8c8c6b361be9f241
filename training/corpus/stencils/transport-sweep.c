// Sweeps radiation through a box from one corner.
#include "../support.h"

static void transport_sweep(size_t n, double *flux, const double *source) {
  for (size_t k = 1; k < n; k++)
    for (size_t j = 1; j < n; j++)
      for (size_t i = 1; i < n; i++)
        flux[(i * n + j) * n + k] = (source[(i * n + j) * n + k] + flux[((i - 1) * n + j) * n + k] +
            flux[(i * n + j - 1) * n + k] + flux[(i * n + j) * n + k - 1]) / 4.1;
}

int main(void) {
  const size_t n = 60;
  double *flux = allocate(n * n * n * sizeof(double));
  double *source = allocate(n * n * n * sizeof(double));
  fill_doubles(flux, n * n * n);
  fill_doubles(source, n * n * n);
  for (int repeat = 0; repeat < opaque(5); repeat++) {
    transport_sweep(n, flux, source);
  }
  report_bytes(flux, n * n * n * sizeof(double));
  return 0;
}
