// Counts palindromic substrings by growing them from each centre.
#include "../support.h"
enum { N = 20000, ROUNDS = 40 };
static char s[N];
static int grow(int lo, int hi) {
  int count = 0;
  while (lo >= 0 && hi < N && s[lo--] == s[hi++]) count++;
  return count;
}
int main(void) {
  for (int i = 0; i < N; i++) s[i] = next_random() % 12 ? 'a' : 'b';
  uint64_t total = 0;
  for (int r = 0; r < ROUNDS; r++) {
    s[next_random() % N] = 'c';
    for (int i = 0; i < N; i++) total += grow(i, i) + grow(i, i + 1);
  }
  report(total);
}
