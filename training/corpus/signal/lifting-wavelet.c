// Takes one level of an integer wavelet transform of each row by lifting.
#include "../support.h"

static void lifting_wavelet(int r, int n, const int *x, int *low, int *high) {
  for (int k = 0; k < r; k++) {
    for (int i = 0; i < n; i++)
      high[k * n + i] = x[k * (2 * n + 1) + 2 * i + 1] - ((x[k * (2 * n + 1) + 2 * i] +
          x[k * (2 * n + 1) + 2 * i + 2]) >> 1);
    for (int i = 1; i < n; i++)
      low[k * n + i] = x[k * (2 * n + 1) + 2 * i] + ((high[k * n + i - 1] + high[k * n + i] + 2) >> 2);
  }
}

int main(void) {
  int r = opaque(100), n = opaque(512);
  int *x = allocate(r * (2 * n + 1) * sizeof(int));
  int *low = allocate(r * n * sizeof(int));
  int *high = allocate(r * n * sizeof(int));
  fill_ints(x, r * (2 * n + 1), 4096);
  for (int repeat = 0; repeat < opaque(390); repeat++) {
    lifting_wavelet(r, n, x, low, high);
  }
  report_bytes(low, r * n * sizeof(int));
  report_bytes(high, r * n * sizeof(int));
  return 0;
}
