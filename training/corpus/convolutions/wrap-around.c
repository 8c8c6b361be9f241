// Convolves an image on a torus with a bank of kernels.
#include "../support.h"

enum { N = 64, K = 7, B = 6 };
static double in[N][N], w[B][K][K], out[N][N][B];

int main(void) {
  fill_doubles(in, N * N);
  fill_doubles(w, B * K * K);
  for (int round = 0; round < opaque(11); round++) {
    for (int b = 0; b < B; b++)
      for (int y = 0; y < N; y++)
        for (int x = 0; x < N; x++) {
          double s = 0;
          for (int i = 0; i < K; i++)
            for (int j = 0; j < K; j++)
              s += w[b][i][j] * in[(y + i) % N][(x + j) % N];
          out[y][x][b] = s;
        }
  }
  report_bytes(out, sizeof out);
  return 0;
}
