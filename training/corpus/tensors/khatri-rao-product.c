// Multiplies an unfolded tensor by the column-wise product of two factors.
#include "../support.h"

static void khatri_rao_product(int n, int r, const double *restrict x, const double *restrict b,
    const double *restrict c, double *restrict a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        for (int f = 0; f < r; f++)
          a[i * r + f] += x[(i * n + j) * n + k] * b[j * r + f] * c[k * r + f];
}

int main(void) {
  int n = opaque(48), r = opaque(20);
  double *x = allocate(n * n * n * sizeof(double));
  double *b = allocate(n * r * sizeof(double));
  double *c = allocate(n * r * sizeof(double));
  double *a = allocate(n * r * sizeof(double));
  fill_doubles(x, n * n * n);
  fill_doubles(b, n * r);
  fill_doubles(c, n * r);
  for (int run = 0; run < opaque(12); run++) {
    khatri_rao_product(n, r, x, b, c, a);
  }
  report_bytes(a, n * r * sizeof(double));
  return 0;
}
