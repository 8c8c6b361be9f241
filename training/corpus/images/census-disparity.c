// The best stereo disparity of each pixel, by Hamming distance between census words.
#include "../support.h"

enum { ROUNDS = 10 };

static void match(int h, int w, int range, uint32_t left[h][w], uint32_t right[h][w], uint16_t best[h][w]) {
  for (int y = 0; y < h; y++)
    for (int x = range; x < w; x++) {
      int least = 1 << 14;
      for (int d = 0; d < range; d++) {
        int cost = __builtin_popcount(left[y][x] ^ right[y][x - d]) * 64 + d;
        if (cost < least) least = cost;
      }
      best[y][x] += least;
    }
}

int main(void) {
  int h = opaque(100), w = opaque(240), range = opaque(40);
  void *left = allocate(4 * h * w), *right = allocate(4 * h * w), *best = allocate(2 * h * w);
  fill_ints(left, h * w, 1 << 24);
  fill_ints(right, h * w, 1 << 24);
  for (int t = 0; t < ROUNDS; t++) match(h, w, range, left, right, best);
  report_bytes(best, 2 * h * w);
}
