// Erodes and then dilates a grey image with a shaped element.
#include "../support.h"

#define N 256
#define K 5
static uint8_t in[N][N], shape[K][K], low[N][N], out[N][N];

static int max(int a, int b) { return a > b ? a : b; }
static int min(int a, int b) { return a < b ? a : b; }

static void opening(void) {
  for (int y = 0; y < N - K; y++)
    for (int x = 0; x < N - K; x++) {
      int v = 255;
      for (int i = 0; i < K; i++)
        for (int j = 0; j < K; j++)
          v = min(v, in[y + i][x + j] + shape[i][j]);
      low[y][x] = v;
    }
  for (int y = K; y < N; y++)
    for (int x = K; x < N; x++) {
      int v = 0;
      for (int i = 0; i < K; i++)
        for (int j = 0; j < K; j++)
          v = max(v, low[y - i][x - j] - shape[i][j]);
      out[y][x] = v;
    }
}

int main(void) {
  fill_bytes(in, N * N, 256);
  fill_bytes(shape, K * K, 8);
  for (int repeat = 0; repeat < opaque(9); repeat++) {
    opening();
  }
  report_bytes(low, sizeof low);
  report_bytes(out, sizeof out);
  return 0;
}
