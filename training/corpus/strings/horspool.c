// Substring search with Horspool's skip table.
#include "../support.h"
enum { N = 60000, ROUNDS = 220 };
size_t count(const unsigned char *text, size_t n, const unsigned char *pattern, size_t m) {
  size_t skip[256], hits = 0;
  for (int c = 0; c < 256; c++) skip[c] = m;
  for (size_t i = 0; i + 1 < m; i++) skip[pattern[i]] = m - 1 - i;
  for (size_t at = 0; at + m <= n; at += skip[text[at + m - 1]]) {
    size_t k = m;
    while (k && text[at + k - 1] == pattern[k - 1]) k--;
    hits += !k;
  }
  return hits;
}
int main(void) {
  static unsigned char text[N];
  fill_text((char *)text, N);
  uint64_t sum = 0;
  for (int r = 0; r < ROUNDS; r++) sum += count(text, N, text + r * 31, 4 + r % 12);
  report(sum);
}
