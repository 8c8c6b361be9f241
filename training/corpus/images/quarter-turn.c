// Turns a three-channel image by a quarter, again and again.
#include "../support.h"

enum { ROUNDS = 20 };

void turn(int h, int w, uint8_t to[w][h][3], uint8_t from[h][w][3]) {
  for (int c = 0; c < 3; c++)
    for (int y = 0; y < h; y++)
      for (int x = 0; x < w; x++) to[x][h - 1 - y][c] = from[y][x][c];
}

int main(void) {
  int h = opaque(240), w = opaque(320);
  void *a = allocate(3 * h * w), *b = allocate(3 * h * w);
  fill_bytes(a, 3 * h * w, 256);
  for (int t = 0; t < ROUNDS; t++) {
    turn(h, w, b, a);
    turn(w, h, a, b);
  }
  report_bytes(a, 3 * h * w);
}
