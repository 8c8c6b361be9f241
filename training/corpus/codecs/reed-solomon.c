// Reed-Solomon parity by polynomial division in GF(256).
#include "../support.h"
enum { N = 223, PARITY = 16, ROUNDS = 2200 };
static uint8_t power[512], logarithm[256], generator[PARITY], message[N];
static uint8_t times(uint8_t a, uint8_t b) { return a && b ? power[logarithm[a] + logarithm[b]] : 0; }
int main(void) {
  for (int i = 0, x = 1; i < 255; i++, x = x << 1 ^ (x & 128 ? 0x11d : 0)) {
    power[i] = power[i + 255] = x;
    logarithm[x] = i;
  }
  fill_bytes(generator, PARITY, 256);
  fill_bytes(message, N, 256);
  for (int r = 0; r < ROUNDS; r++) {
    uint8_t rest[PARITY + 1] = {0};
    for (int i = 0; i < N; i++) {
      uint8_t feedback = message[i] ^ rest[0];
      for (int k = 0; k < PARITY; k++) rest[k] = rest[k + 1] ^ times(feedback, generator[k]);
    }
    for (int k = 0; k < PARITY; k++) message[(r + 13 * k) % N] ^= rest[k];
  }
  report_bytes(message, N);
}
