// Counts words in a trie and walks it in alphabetical order.
#include "../support.h"
enum { N = 20000, ROUNDS = 20 };
static uint16_t child[N][26];
static int count[N];
static uint64_t walk(int n, uint64_t h) {
  h = h * 31 + count[n];
  for (int c = 0; c < 26; c++)
    if (child[n][c]) h = walk(child[n][c], h + c);
  return h;
}
int main(void) {
  static char text[N];
  fill_text(text, N);
  for (int r = 0, used = 0; r < ROUNDS; r++) {
    for (int i = 0, n = 0; i < N; i++) {
      if (text[i] < 'a') { count[n]++; n = 0; continue; }
      uint16_t *link = &child[n][text[i] - 'a'];
      if (!*link) *link = ++used;
      n = *link;
    }
    report(walk(0, 0));
  }
}
