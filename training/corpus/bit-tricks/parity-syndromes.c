// Corrects single-bit errors in words from the parities of five masks.
#include "../support.h"

enum { N = 8000, ROUNDS = 830 };
static uint32_t word[N];

static uint32_t parity(uint32_t v) {
  for (int shift = 16; shift >= 4; shift /= 2) v ^= v >> shift;
  return 0x6996 >> (v & 15) & 1;
}

int main(void) {
  static const uint32_t check[5] = {0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000};
  fill_bytes(word, sizeof word, 256);
  for (int t = 0; t < ROUNDS; t++)
    for (int i = 0; i < N; i++) {
      uint32_t received = word[i] + i, syndrome = 0;
      for (int k = 0; k < 5; k++) syndrome |= parity(received & check[k]) << k;
      word[i] = received ^ 1u << syndrome;
    }
  report_bytes(word, sizeof word);
}
