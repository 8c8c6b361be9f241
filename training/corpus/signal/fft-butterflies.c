// Takes a radix-2 Fourier transform, leaving it in bit-reversed order.
#include <math.h>
#include <string.h>
#include "../support.h"

void fft_butterflies(int n, double *re, double *im, double *co, double *si) {
  for (int h = n / 2, step = 1; h > 0; h /= 2, step *= 2)
    for (int b = 0; b < n; b += 2 * h)
      for (int j = 0; j < h; j++) {
        int p = b + j, q = p + h;
        double u = re[p] - re[q], v = im[p] - im[q];
        re[p] += re[q];
        im[p] += im[q];
        re[q] = u * co[j * step] - v * si[j * step];
        im[q] = u * si[j * step] + v * co[j * step];
      }
}

int main(void) {
  const int n = 4096;
  double *re = allocate(n * sizeof(double));
  double *im = allocate(n * sizeof(double));
  double *co = allocate(n * sizeof(double));
  double *si = allocate(n * sizeof(double));
  fill_doubles(re, n);
  fill_doubles(im, n);
  for (int i = 0; i < n / 2; i++) {
    co[i] = cos(6.283185307 * i / n);
    si[i] = -sin(6.283185307 * i / n);
  }
  void *re_start = memcpy(allocate(n * sizeof(double)), re, n * sizeof(double));
  void *im_start = memcpy(allocate(n * sizeof(double)), im, n * sizeof(double));
  for (int run = 0; run < opaque(100); run++) {
    memcpy(re, re_start, n * sizeof(double));
    memcpy(im, im_start, n * sizeof(double));
    fft_butterflies(n, re, im, co, si);
  }
  report_bytes(re, n * sizeof(double));
  report_bytes(im, n * sizeof(double));
  report_bytes(co, n * sizeof(double));
  report_bytes(si, n * sizeof(double));
  return 0;
}
