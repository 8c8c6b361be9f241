// Encodes symbols with four interleaved rANS states.
#include "../support.h"
enum { N = 20000, ROUNDS = 110 };
static uint8_t symbol[N];
static uint16_t out[N];
static uint32_t frequency[16], start[17];
int main(void) {
  fill_bytes(symbol, N, 16);
  for (int s = 0; s < 16; s++) start[s + 1] = start[s] + (frequency[s] = opaque(16 + 32 * s));
  uint32_t state[4] = {65536, 65536, 65536, 65536};
  for (int r = 0; r < ROUNDS; r++)
    for (int i = 0, size = 0; i < N; i += 4)
      for (int k = 0; k < 4; k++) {
        uint32_t x = state[k], f = frequency[symbol[i + k]];
        if (x >= f << 20) { out[size++] ^= x; x >>= 16; }
        state[k] = (x / f << 12) + x % f + start[symbol[i + k]];
      }
  report_bytes(out, sizeof out);
  report_bytes(state, sizeof state);
}
