// An adaptive binary arithmetic coder over the bits of each byte.
#include "../support.h"
enum { N = 20000, ROUNDS = 7 };
typedef struct { uint32_t lo, hi; uint8_t *out; } Coder;
static void encode(Coder *c, uint16_t *p, int bit) {
  uint32_t mid = c->lo + (uint64_t)(c->hi - c->lo) * *p / 4096;
  if (bit) { c->hi = mid; *p += (4096 - *p) >> 5; }
  else { c->lo = mid + 1; *p -= *p >> 5; }
  for (; (c->lo ^ c->hi) >> 24 == 0; c->lo <<= 8, c->hi = c->hi << 8 | 255) *c->out++ = c->lo >> 24;
}
int main(void) {
  static uint8_t text[N], out[2 * N];
  uint16_t model[256];
  fill_text((char *)text, N);
  for (int i = 0; i < 256; i++) model[i] = 2048;
  for (int r = 0; r < ROUNDS; r++) {
    Coder c = {0, ~0u, out};
    for (int i = 0; i < N; i++)
      for (int b = 7; b >= 0; b--) encode(&c, &model[(text[i] | 256) >> (b + 1)], text[i] >> b & 1);
    report_bytes(out, c.out - out);
  }
}
