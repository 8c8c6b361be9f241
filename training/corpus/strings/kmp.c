// Counts matches with the Knuth-Morris-Pratt failure function.
#include "../support.h"
enum { N = 50000, M = 9, ROUNDS = 30 };
static int count(const char *text, int n, const char *pattern) {
  int fail[M + 1] = {-1}, hits = 0;
  for (int i = 0, k = -1; i < M; fail[++i] = ++k)
    while (k >= 0 && pattern[k] != pattern[i]) k = fail[k];
  for (int i = 0, k = 0; i < n; i++) {
    while (k >= 0 && pattern[k] != text[i]) k = fail[k];
    if (++k == M) { hits++; k = fail[k]; }
  }
  return hits;
}
int main(void) {
  static char text[N];
  fill_bytes(text, N, 3);
  for (int r = 0; r < ROUNDS; r++) report(count(text, opaque(N), text + r * 17));
}
