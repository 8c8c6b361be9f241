// An ant that turns by the colour under it and repaints the cell.
#include "../support.h"

enum { N = 256, ROUNDS = 2000000 };
static uint8_t colour[N][N];

int main(void) {
  static const int dx[4] = {0, 1, 0, -1}, dy[4] = {-1, 0, 1, 0};
  unsigned x = 0, y = 0, heading = 0, turns = opaque(0x1c6), colours = opaque(9);
  for (long t = 0; t < ROUNDS; t++) {
    uint8_t *cell = &colour[y][x];
    heading = (heading + (turns >> *cell & 1 ? 1 : 3)) % 4;
    if (++*cell == colours) *cell = 0;
    x = (x + dx[heading]) % N;
    y = (y + dy[heading]) % N;
  }
  report_bytes(colour, sizeof colour);
}
