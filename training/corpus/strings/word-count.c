// Counts lines, words and vowels.
#include "../support.h"
enum { N = 60000, ROUNDS = 25 };
static int blank(char c) { return c == ' ' || c == '\n' || c == '\t'; }
int main(void) {
  size_t n = opaque(N), lines = 0, words = 0, vowels = 0;
  char *text = allocate(n);
  fill_text(text, n);
  for (size_t r = 0; r < ROUNDS; r++)
    for (size_t i = r + 1; i < n; i++) {
      char c = text[i];
      lines += c == '\n';
      words += blank(text[i - 1]) & !blank(c);
      vowels += c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u';
    }
  report(lines); report(words); report(vowels);
}
