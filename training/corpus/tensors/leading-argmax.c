// Finds where the maximum lies along the leading axis.
#include "../support.h"

static void leading_argmax(int c, int n, float score[restrict c][n][n], int label[restrict n][n]) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++) {
      int best = 0;
      float top = score[0][y][x];
      for (int k = 1; k < c; k++)
        if (score[k][y][x] > top) {
          top = score[k][y][x];
          best = k;
        }
      label[y][x] = best;
    }
}

int main(void) {
  int c = opaque(21), n = opaque(100);
  float (*score)[n][n] = allocate(c * n * n * sizeof(float));
  int (*label)[n] = allocate(n * n * sizeof(int));
  fill_floats(score, c * n * n);
  for (int run = 0; run < opaque(63); run++) {
    leading_argmax(c, n, score, label);
  }
  report_bytes(label, n * n * sizeof(int));
  return 0;
}
