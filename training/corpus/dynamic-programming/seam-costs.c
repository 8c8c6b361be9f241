// Finds the cheapest left-to-right seams through an energy map.
#include "../support.h"

enum { H = 400, W = 512 };
static uint8_t energy[H][W];
static int cost[H][W];

static int min(int a, int b) { return a < b ? a : b; }

int main(void) {
  fill_bytes(energy, H * W, 256);
  for (int round = 0; round < opaque(9); round++) {
    for (int x = 1; x < W; x++) {
      cost[0][x - 1] = cost[H - 1][x - 1] = 1 << 20;
      for (int y = 1; y < H - 1; y++)
        cost[y][x] = energy[y][x] + min(cost[y][x - 1], min(cost[y - 1][x - 1], cost[y + 1][x - 1]));
    }
  }
  report_bytes(cost, sizeof cost);
  return 0;
}
