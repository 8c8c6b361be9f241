// Conway's Life with wrapped edges.
#include "../support.h"

enum { N = 100, ROUNDS = 150 };
static uint8_t world[2][N][N];

static int neighbours(uint8_t g[N][N], int y, int x) {
  int count = -g[y][x];
  for (int i = -1; i <= 1; i++)
    for (int j = -1; j <= 1; j++) count += g[(y + i + N) % N][(x + j + N) % N];
  return count;
}

int main(void) {
  fill_bytes(world, N * N, 2);
  for (int t = 0; t < ROUNDS; t++)
    for (int y = 0; y < N; y++)
      for (int x = 0; x < N; x++) {
        int count = neighbours(world[t & 1], y, x);
        world[~t & 1][y][x] = count == 3 || (count == 2 && world[t & 1][y][x]);
      }
  report_bytes(world, sizeof world);
}
