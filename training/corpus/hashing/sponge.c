// A sponge permutation on five by five words, in the manner of Keccak.
#include "../support.h"
enum { ROUNDS = 200000 };
static uint64_t s[5][5];
static uint64_t rotate(uint64_t x, int k) { return x << (k & 63) | x >> (-k & 63); }
int main(void) {
  fill_bytes(s, sizeof s, 256);
  for (int r = 0; r < ROUNDS; r++) {
    uint64_t parity[5] = {0}, t[5][5];
    for (int x = 0; x < 5; x++)
      for (int y = 0; y < 5; y++) parity[x] ^= s[x][y];
    for (int x = 0; x < 5; x++)
      for (int y = 0; y < 5; y++)
        t[y][(2 * x + 3 * y) % 5] = rotate(s[x][y] ^ parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1),
                                           x * 13 + y * 7);
    for (int x = 0; x < 5; x++)
      for (int y = 0; y < 5; y++) s[x][y] = t[x][y] ^ (~t[(x + 1) % 5][y] & t[(x + 2) % 5][y]);
    s[0][0] ^= r;
  }
  report_bytes(s, sizeof s);
}
