// LZW compression with a dictionary of child and sibling links.
#include "../support.h"
enum { N = 50000, CODES = 4096, ROUNDS = 12 };
static uint16_t child[CODES], sibling[CODES];
static uint8_t letter[CODES], text[N];
int main(void) {
  fill_text((char *)text, N);
  uint64_t h = 0;
  for (int r = 0, size = 256, code = 0; r < ROUNDS; r++)
    for (int i = 0; i < N; i++) {
      int next = child[code];
      while (next && letter[next] != text[i]) next = sibling[next];
      if (next) { code = next; continue; }
      h = h * 33 + code;
      letter[size] = text[i];
      sibling[size] = child[code];
      child[code] = size++;
      code = text[i];
      if (size == CODES)
        for (size = 256, next = 0; next < CODES; next++) child[next] = 0;
    }
  report(h);
}
