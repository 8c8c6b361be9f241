// Encodes which neighbours of each pixel are darker than it.
#include "../support.h"

int main(void) {
  int h = opaque(200), w = opaque(280);
  uint8_t (*in)[w + 4] = allocate((h + 4) * (w + 4) * sizeof(uint8_t));
  uint32_t (*code)[w] = allocate(h * w * sizeof(uint32_t));
  fill_bytes(in, (h + 4) * (w + 4), 256);
  for (int pass = 0; pass < opaque(66); pass++) {
    for (int y = 0; y < h; y++)
      for (int x = 0; x < w; x++) {
        uint32_t bits = 0;
        for (int i = 0; i < 5; i++)
          for (int j = 0; j < 5; j++)
            bits = bits << 1 | (in[y + i][x + j] < in[y + 2][x + 2]);
        code[y][x] = bits;
      }
  }
  report_bytes(code, h * w * sizeof(uint32_t));
  return 0;
}
