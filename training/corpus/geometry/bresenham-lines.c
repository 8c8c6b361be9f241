// Draws lines between random points with integer steps.
#include "../support.h"

enum { N = 256, ROUNDS = 30000 };
static uint8_t canvas[N][N];

static void line(int x, int y, int x1, int y1) {
  int dx = __builtin_abs(x1 - x), dy = -__builtin_abs(y1 - y), error = dx + dy;
  int sx = x < x1 ? 1 : -1, sy = y < y1 ? 1 : -1;
  while (x != x1 || y != y1) {
    canvas[y][x]++;
    int twice = 2 * error;
    if (twice >= dy) error += dy, x += sx;
    if (twice <= dx) error += dx, y += sy;
  }
}

int main(void) {
  for (int t = 0; t < ROUNDS; t++) {
    uint32_t r = next_random();
    line(r & 255, r >> 8 & 255, r >> 16 & 255, r >> 24);
  }
  report_bytes(canvas, sizeof canvas);
}
