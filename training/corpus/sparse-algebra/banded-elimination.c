// Gaussian elimination in band storage, without pivoting.
#include "../support.h"

enum { ROUNDS = 10 };

static void eliminate(int n, int w, float a[n][2 * w + 1]) {
  for (int k = 0; k < n - w; k++)
    for (int i = 1; i <= w; i++) {
      float factor = a[k + i][w - i] /= a[k][w];
      for (int j = 1; j <= w; j++) a[k + i][w - i + j] -= factor * a[k][w + j];
    }
}

int main(void) {
  int n = opaque(1000), w = opaque(28);
  float (*a)[2 * w + 1] = allocate(4 * n * (2 * w + 1));
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < n; i++)
      for (int j = 0; j <= 2 * w; j++) a[i][j] = a[i][j] / 8 + (j == w ? 200 : 1 + (i + j) % 4);
    eliminate(n, w, a);
  }
  report_bytes(a, 4 * n * (2 * w + 1));
}
