// Matches names against glob patterns recursively.
#include "../support.h"
enum { N = 3000, ROUNDS = 50 };
static int match(const char *p, const char *s) {
  if (*p == '*') return match(p + 1, s) || (*s && match(p, s + 1));
  if (!*s) return !*p;
  return (*p == '?' || *p == *s) && match(p + 1, s + 1);
}
int main(void) {
  static char name[N][24];
  const char *patterns[] = {"*e*t*", "?*a?*s", "*o*n*?e", "t*", "*a*e*i*"};
  for (int i = 0; i < N; i++) fill_text(name[i], 8 + i % 16);
  uint64_t hits = 0;
  for (int r = 0; r < ROUNDS; r++)
    for (int i = 0; i < N; i++) hits += match(patterns[opaque(r) % 5], name[i]);
  report(hits);
}
