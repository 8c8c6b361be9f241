// The longest prefix that starts again at each position.
#include "../support.h"
enum { N = 30000, ROUNDS = 35 };
void prefixes(const char *s, int *z, int n) {
  for (int i = 1, lo = 0, hi = 0; i < n; i++) {
    z[i] = i >= hi ? 0 : z[i - lo] < hi - i ? z[i - lo] : hi - i;
    while (i + z[i] < n && s[z[i]] == s[i + z[i]]) z[i]++;
    if (i + z[i] > hi) { lo = i; hi = i + z[i]; }
  }
}
int main(void) {
  static char s[N + ROUNDS];
  static int z[N];
  fill_bytes(s, sizeof s, 2);
  uint64_t sum = 0;
  for (int r = 0; r < ROUNDS; r++) {
    prefixes(s + r, z, opaque(N));
    for (int i = 0; i < N; i++) sum += z[i];
  }
  report(sum);
}
