// Expands literal runs and overlapping back references.
#include "../support.h"
enum { TOKENS = 4000, ROUNDS = 110 };
typedef struct { uint8_t literals, length, offset; } Token;
uint8_t *expand(const Token *t, int n, const uint8_t *literal, uint8_t *out) {
  for (; n--; t++) {
    for (int k = t->literals % 6; k > 0; k--) *out++ = *literal++;
    const uint8_t *from = out - 1 - t->offset;
    for (int k = 3 + t->length % 24; k > 0; k--) *out++ = *from++;
  }
  return out;
}
int main(void) {
  static Token tokens[TOKENS];
  static uint8_t literal[6 * TOKENS + ROUNDS], out[256 + 32 * TOKENS];
  fill_bytes(tokens, sizeof tokens, 256);
  fill_bytes(literal, sizeof literal, 256);
  for (int r = 0; r < ROUNDS; r++) report(expand(tokens, opaque(TOKENS), literal + r, out + 256)[-1]);
  report_bytes(out, sizeof out);
}
