// Filters a volume with a 3 by 3 by 3 kernel.
#include "../support.h"

#define N 40
static double in[N + 2][N + 2][N + 2], w[3][3][3], out[N][N][N];

void volume_filter(void) {
  for (int z = 0; z < N; z++)
    for (int y = 0; y < N; y++)
      for (int x = 0; x < N; x++) {
        out[z][y][x] = 0;
        for (int i = 0; i < 3; i++)
          for (int j = 0; j < 3; j++)
            for (int k = 0; k < 3; k++)
              out[z][y][x] += w[i][j][k] * in[z + i][y + j][x + k];
      }
}

int main(void) {
  fill_doubles(in, (N + 2) * (N + 2) * (N + 2));
  fill_doubles(w, 3 * 3 * 3);
  for (int repeat = 0; repeat < opaque(44); repeat++) {
    volume_filter();
  }
  report_bytes(out, sizeof out);
  return 0;
}
