// Topples a sandpile in synchronous sweeps.
#include "../support.h"

enum { N = 160, ROUNDS = 500 };
static int sand[N][N], spill[N][N];

int main(void) {
  fill_ints(sand, N * N, 12);
  for (int t = 0; t < ROUNDS; t++) {
    for (int y = 1; y < N - 1; y++)
      for (int x = 1; x < N - 1; x++) spill[y][x] = sand[y][x] / 4;
    for (int y = 1; y < N - 1; y++)
      for (int x = 1; x < N - 1; x++)
        sand[y][x] = sand[y][x] % 4 + spill[y - 1][x] + spill[y + 1][x] + spill[y][x - 1] + spill[y][x + 1];
  }
  report_bytes(sand, sizeof sand);
}
