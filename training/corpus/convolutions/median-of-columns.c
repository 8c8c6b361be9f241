// Approximates a median filter with medians of three, down the columns.
#include "../support.h"

#define N 384
static int16_t in[N][N], mid[N][N], out[N][N];

static int max(int a, int b) { return a > b ? a : b; }
static int min(int a, int b) { return a < b ? a : b; }

static void median_of_columns(void) {
  for (int x = 0; x < N; x++)
    for (int y = 1; y < N - 1; y++) {
      int a = in[y - 1][x], b = in[y][x];
      mid[y][x] = max(min(a, b), min(max(a, b), in[y + 1][x]));
    }
  for (int x = 1; x < N - 1; x++)
    for (int y = 0; y < N; y++) {
      int a = mid[y][x - 1], b = mid[y][x];
      out[y][x] = max(min(a, b), min(max(a, b), mid[y][x + 1]));
    }
}

int main(void) {
  fill_bytes(in, sizeof in, 256);
  for (int round = 0; round < opaque(12); round++) {
    median_of_columns();
  }
  report_bytes(mid, sizeof mid);
  report_bytes(out, sizeof out);
  return 0;
}
