// Zigzag varint coding of differences, there and back.
#include "../support.h"
enum { N = 10000, ROUNDS = 50 };
static uint8_t *put(uint8_t *p, int64_t v) {
  uint64_t u = (uint64_t)v << 1 ^ -(uint64_t)(v < 0);
  for (; u >= 128; u >>= 7) *p++ = u | 128;
  *p++ = u;
  return p;
}
static int64_t get(const uint8_t **p) {
  uint64_t u = 0;
  int shift = 0;
  do { u |= (uint64_t)(**p & 127) << shift; shift += 7; } while (*(*p)++ & 128);
  return u >> 1 ^ -(u & 1);
}
int main(void) {
  static int64_t value[N];
  static uint8_t bytes[10 * N];
  for (int i = 0; i < N; i++) value[i] = next_random() >> (8 + next_random() % 24);
  uint64_t h = 0;
  for (int r = 0; r < ROUNDS; r++) {
    uint8_t *end = bytes;
    for (int i = 1; i < N; i++) end = put(end, value[i] - value[i - 1] + r);
    for (const uint8_t *p = bytes; p < end;) h = h * 5 + get(&p);
  }
  report(h);
}
