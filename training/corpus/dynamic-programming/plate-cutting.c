// Finds the most valuable way to cut a plate with straight cuts.
#include "../support.h"

static int max(int a, int b) { return a > b ? a : b; }

static void plate_cutting(int n, int m, int price[n][m], int best[n][m]) {
  for (int h = 1; h < n; h++)
    for (int w = 1; w < m; w++) {
      int v = price[h][w] * h * w;
      for (int c = 1; c <= h / 2; c++)
        v = max(v, best[c][w] + best[h - c][w]);
      for (int c = 1; c <= w / 2; c++)
        v = max(v, best[h][c] + best[h][w - c]);
      best[h][w] = v;
    }
}

int main(void) {
  int n = opaque(130), m = opaque(150);
  int (*price)[m] = allocate(n * m * sizeof(int));
  int (*best)[m] = allocate(n * m * sizeof(int));
  fill_ints(price, n * m, 100);
  for (int pass = 0; pass < opaque(7); pass++) {
    plate_cutting(n, m, price, best);
  }
  report_bytes(best, n * m * sizeof(int));
  return 0;
}
