// Shifts letters by a repeating key, in place.
#include "../support.h"
enum { N = 20000, ROUNDS = 130 };
void encipher(char *s, const char *key, int period) {
  for (int k = 0; *s; s++)
    if (*s >= 'a' && *s <= 'z') {
      *s = 'a' + (*s - 'a' + key[k] - 'a') % 26;
      if (++k == period) k = 0;
    }
}
int main(void) {
  static char text[N + 1];
  fill_text(text, N);
  for (int r = 0; r < ROUNDS; r++) encipher(text, "lighthouse", 3 + r % 8);
  report_bytes(text, N);
}
