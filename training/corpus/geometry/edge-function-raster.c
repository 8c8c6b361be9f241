// Rasterises triangles into a depth buffer with edge functions.
#include "../support.h"

enum { N = 128, ROUNDS = 2000 };
static int depth[N][N];

static int edge(const int *a, const int *b, int x, int y) {
  return (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
}

int main(void) {
  for (int t = 0; t < ROUNDS; t++) {
    int v[3][2], low[2] = {N, N}, high[2] = {0, 0};
    fill_ints(v, 6, N);
    for (int i = 0; i < 3; i++)
      for (int k = 0; k < 2; k++) {
        if (v[i][k] < low[k]) low[k] = v[i][k];
        if (v[i][k] > high[k]) high[k] = v[i][k];
      }
    for (int y = low[1]; y <= high[1]; y++)
      for (int x = low[0]; x <= high[0]; x++) {
        int a = edge(v[0], v[1], x, y), b = edge(v[1], v[2], x, y), c = edge(v[2], v[0], x, y);
        if ((a | b | c) >= 0 && a + 2 * b > depth[y][x]) depth[y][x] = a + 2 * b;
      }
  }
  report_bytes(depth, sizeof depth);
}
