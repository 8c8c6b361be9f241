// Trees that grow, catch fire from their neighbours and burn out.
#include "../support.h"

enum { N = 130, ROUNDS = 100 };
enum { EMPTY, TREE, FIRE };
static uint8_t land[2][N][N];

int main(void) {
  uint32_t seed = next_random();
  for (int t = 0; t < ROUNDS; t++) {
    uint8_t (*now)[N] = land[t & 1], (*next)[N] = land[~t & 1];
    for (int y = 1; y < N - 1; y++)
      for (int x = 1; x < N - 1; x++) {
        seed = seed * 1664525 + 1013904223;
        int heat = (now[y - 1][x] | now[y + 1][x] | now[y][x - 1] | now[y][x + 1]) & FIRE;
        switch (now[y][x]) {
        case EMPTY: next[y][x] = seed >> 27 ? EMPTY : TREE; break;
        case TREE: next[y][x] = heat || !(seed >> 20) ? FIRE : TREE; break;
        default: next[y][x] = EMPTY;
        }
      }
  }
  report_bytes(land, sizeof land);
}
