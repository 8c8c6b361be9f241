// Duval's factorisation of short strings into Lyndon words.
#include "../support.h"
enum { N = 40000, PIECE = 50, ROUNDS = 40 };
static int factors(const char *s, int n) {
  int count = 0;
  for (int i = 0; i < n;) {
    int j = i + 1, k = i;
    for (; j < n && s[k] <= s[j]; j++) k = s[k] < s[j] ? i : k + 1;
    for (; i <= k; i += j - k) count++;
  }
  return count;
}
int main(void) {
  static char s[N];
  fill_bytes(s, N, 3);
  uint64_t sum = 0;
  for (int r = 0; r < ROUNDS; r++)
    for (int at = r; at + PIECE <= N; at += PIECE) sum += factors(s + at, PIECE);
  report(sum);
}
