// Unpacks blocks of integers, each with its own bit width and base.
#include "../support.h"
enum { BLOCKS = 200, BLOCK = 64, ROUNDS = 700 };
static void unpack(const uint32_t *in, int width, uint32_t base, uint32_t *out) {
  for (int i = 0; i < BLOCK; i++) {
    int at = i * width;
    uint64_t pair = in[at / 32] | (uint64_t)in[at / 32 + 1] << 32;
    out[i] += base + (pair >> at % 32 & ((1u << width) - 1));
  }
}
int main(void) {
  static uint32_t packed[BLOCKS * BLOCK], width[BLOCKS], out[BLOCKS][BLOCK];
  fill_bytes(packed, sizeof packed, 256);
  fill_ints(width, BLOCKS, 20);
  for (int r = 0; r < ROUNDS; r++)
    for (int b = 0, at = r % 99; b < BLOCKS; at += 2 * width[b++]) unpack(packed + at, width[b], b, out[b]);
  report_bytes(out, sizeof out);
}
