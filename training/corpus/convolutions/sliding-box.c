// Blurs with running sums across and down.
#include "../support.h"

#define N 512
#define R 15
static uint8_t in[N][N];
static int across[N][N], out[N][N];

int main(void) {
  fill_bytes(in, N * N, 256);
  for (int run = 0; run < opaque(3); run++) {
    for (int y = 0; y < N; y++) {
      int s = 0;
      for (int x = 0; x < R; x++)
        s += in[y][x];
      for (int x = R; x < N; x++) {
        s += in[y][x] - in[y][x - R];
        across[y][x] = s;
      }
    }
    for (int x = 0; x < N; x++) {
      int s = 0;
      for (int y = 0; y < R; y++)
        s += across[y][x];
      for (int y = R; y < N; y++) {
        s += across[y][x] - across[y - R][x];
        out[y][x] = s / (R * R);
      }
    }
  }
  report_bytes(across, sizeof across);
  report_bytes(out, sizeof out);
  return 0;
}
