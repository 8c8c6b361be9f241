// Decodes UTF-8 into code points.
#include "../support.h"
enum { N = 40000, ROUNDS = 55 };
size_t decode(const uint8_t *s, size_t n, uint32_t *out) {
  size_t count = 0;
  for (size_t i = 0; i < n;) {
    uint32_t c = s[i++];
    int more = c < 0x80 ? 0 : c < 0xe0 ? 1 : c < 0xf0 ? 2 : 3;
    if (more) c &= 0x3f >> more;
    for (; more && i < n && (s[i] & 0xc0) == 0x80; more--) c = c << 6 | (s[i++] & 0x3f);
    out[count++] = more ? 0xfffd : c;
  }
  return count;
}
int main(void) {
  static uint8_t text[N + 4];
  static uint32_t out[N];
  for (int i = 0; i < N;) {
    int more = next_random() % 5 ? 0 : 1 + next_random() % 3;
    text[i++] = more ? (0xff80 >> more) + 2 : 'a' + next_random() % 26;
    while (more--) text[i++] = 0x80 + next_random() % 64;
  }
  for (int r = 0; r < ROUNDS; r++) report(decode(text + r, N - r, out));
  report_bytes(out, sizeof out);
}
