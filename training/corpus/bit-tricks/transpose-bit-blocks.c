// Transposes 64 by 64 bit matrices by swapping ever smaller blocks.
#include "../support.h"

enum { BLOCKS = 50, ROUNDS = 1300 };
static uint64_t block[BLOCKS][64];

static void transpose(uint64_t *a) {
  uint64_t mask = 0xffffffff;
  for (int width = 32; width; width >>= 1, mask ^= mask << width)
    for (int base = 0; base < 64; base += 2 * width)
      for (int k = base; k < base + width; k++) {
        uint64_t differ = (a[k] >> width ^ a[k + width]) & mask;
        a[k] ^= differ << width;
        a[k + width] ^= differ;
      }
}

int main(void) {
  fill_bytes(block, sizeof block, 256);
  for (int t = 0; t < ROUNDS; t++)
    for (int b = 0; b < BLOCKS; b++) transpose(block[b]), block[b][t % 64]++;
  report_bytes(block, sizeof block);
}
