// A keyed add-rotate-xor hash of short messages, in the manner of SipHash.
#include "../support.h"
enum { ROUNDS = 250000 };
static uint64_t rotate(uint64_t x, int k) { return x << k | x >> (64 - k); }
static void stir(uint64_t v[4], int times) {
  while (times--) {
    v[0] += v[1]; v[1] = rotate(v[1], 13) ^ v[0]; v[0] = rotate(v[0], 32);
    v[2] += v[3]; v[3] = rotate(v[3], 16) ^ v[2];
    v[0] += v[3]; v[3] = rotate(v[3], 21) ^ v[0];
    v[2] += v[1]; v[1] = rotate(v[1], 17) ^ v[2]; v[2] = rotate(v[2], 32);
  }
}
int main(void) {
  uint64_t message[64], sum = 0;
  fill_bytes(message, sizeof message, 256);
  for (int r = 0; r < ROUNDS; r++) {
    uint64_t v[4] = {r, 11, 22, 33};
    for (int i = r % 50; i <= r % 50 + r % 7; i++) { v[3] ^= message[i]; stir(v, 2); v[0] ^= message[i]; }
    stir(v, 4);
    sum += v[0] ^ v[1] ^ v[2] ^ v[3];
  }
  report(sum);
}
