// Adler-32 with the modulus deferred over blocks.
#include "../support.h"
enum { N = 50000, ROUNDS = 400 };
uint32_t adler(uint32_t seed, const uint8_t *p, size_t n) {
  uint32_t a = seed & 0xffff, b = seed >> 16;
  while (n) {
    size_t block = n < 5552 ? n : 5552;
    for (n -= block; block--;) { a += *p++; b += a; }
    a %= 65521;
    b %= 65521;
  }
  return b << 16 | a;
}
int main(void) {
  static uint8_t data[N];
  fill_bytes(data, N, 256);
  uint32_t sum = 1;
  for (int r = 0; r < ROUNDS; r++) sum = adler(sum, data, opaque(N));
  report(sum);
}
