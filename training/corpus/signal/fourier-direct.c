// Takes a discrete Fourier transform with a table of twiddles.
#include <math.h>
#include "../support.h"

enum { N = 720 };
static double x[N], co[N], si[N], re[N], im[N];

static void fourier_direct(void) {
  for (int k = 0; k < N; k++) {
    re[k] = im[k] = 0;
    for (int i = 0; i < N; i++) {
      re[k] += x[i] * co[i * k % N];
      im[k] -= x[i] * si[i * k % N];
    }
  }
}

int main(void) {
  fill_doubles(x, N);
  for (int i = 0; i < N; i++) {
    co[i] = cos(6.283185307 * i / N);
    si[i] = sin(6.283185307 * i / N);
  }
  for (int run = 0; run < opaque(8); run++) {
    fourier_direct();
  }
  report_bytes(co, sizeof co);
  report_bytes(si, sizeof si);
  report_bytes(re, sizeof re);
  report_bytes(im, sizeof im);
  return 0;
}
