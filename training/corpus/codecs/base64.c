// Encodes bytes in base 64, feeding the text back in.
#include "../support.h"
enum { GROUPS = 8000, ROUNDS = 600 };
static char digit(unsigned v) {
  return v < 26 ? 'A' + v : v < 52 ? 'a' + v - 26 : v < 62 ? '0' + v - 52 : v == 62 ? '+' : '/';
}
void encode(const uint8_t *restrict in, uint8_t *restrict out, int groups) {
  for (int g = 0; g < groups; g++) {
    uint32_t bits = in[3 * g] << 16 | in[3 * g + 1] << 8 | in[3 * g + 2];
    for (int k = 0; k < 4; k++) out[4 * g + k] = digit(bits >> (18 - 6 * k) & 63);
  }
}
int main(void) {
  static uint8_t buffer[2][4 * GROUPS];
  fill_bytes(buffer, sizeof buffer, 256);
  for (int r = 0; r < ROUNDS; r++) encode(buffer[r & 1] + r % 999, buffer[~r & 1], opaque(GROUPS));
  report_bytes(buffer, sizeof buffer);
}
