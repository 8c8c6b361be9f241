// Aligns two sequences locally with affine gap costs.
#include "../support.h"

static int max(int a, int b) { return a > b ? a : b; }

static void affine_gap_alignment(int n, const uint8_t *restrict a, const uint8_t *restrict b,
    int *restrict h, int *restrict e, int *restrict f) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n; j++) {
      e[i * n + j] = max(e[i * n + j - 1] - 1, h[i * n + j - 1] - 4);
      f[i * n + j] = max(f[(i - 1) * n + j] - 1, h[(i - 1) * n + j] - 4);
      h[i * n + j] = max(max(0, h[(i - 1) * n + j - 1] + (a[i] == b[j] ? 3 : -2)),
          max(e[i * n + j], f[i * n + j]));
    }
}

int main(void) {
  const int n = 400;
  uint8_t *a = allocate(n * sizeof(uint8_t));
  uint8_t *b = allocate(n * sizeof(uint8_t));
  int *h = allocate(n * n * sizeof(int));
  int *e = allocate(n * n * sizeof(int));
  int *f = allocate(n * n * sizeof(int));
  fill_bytes(a, n, 4);
  fill_bytes(b, n, 4);
  for (int repeat = 0; repeat < opaque(5); repeat++) {
    affine_gap_alignment(n, a, b, h, e, f);
  }
  report_bytes(h, n * n * sizeof(int));
  report_bytes(e, n * n * sizeof(int));
  report_bytes(f, n * n * sizeof(int));
  return 0;
}
