// Chains the SHA-1 compression function over blocks.
#include "../support.h"
enum { ROUNDS = 30000 };
static uint32_t rotate(uint32_t x, int k) { return x << k | x >> (32 - k); }
void compress(uint32_t *h, const uint32_t *block) {
  uint32_t w[80], a = h[0], b = h[1], c = h[2], d = h[3], e = h[4];
  for (int i = 0; i < 16; i++) w[i] = block[i];
  for (int i = 16; i < 80; i++) w[i] = rotate(w[i - 3] ^ w[i - 8] ^ w[i - 14] ^ w[i - 16], 1);
  for (int i = 0; i < 80; i++) {
    uint32_t f = i < 20 ? ((b & c) | (~b & d)) + 0x5a827999 : i < 40 ? (b ^ c ^ d) + 0x6ed9eba1
        : i < 60 ? ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc : (b ^ c ^ d) + 0xca62c1d6;
    uint32_t t = rotate(a, 5) + f + e + w[i];
    e = d; d = c; c = rotate(b, 30); b = a; a = t;
  }
  h[0] += a; h[1] += b; h[2] += c; h[3] += d; h[4] += e;
}
int main(void) {
  uint32_t blocks[64][16], h[5] = {1, 2, 3, 4, 5};
  fill_bytes(blocks, sizeof blocks, 256);
  for (int r = 0; r < ROUNDS; r++) compress(h, blocks[r % 64]);
  report_bytes(h, sizeof h);
}
