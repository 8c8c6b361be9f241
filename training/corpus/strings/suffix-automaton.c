// Counts distinct substrings with a suffix automaton.
#include "../support.h"
enum { N = 12000, LETTERS = 4, ROUNDS = 15 };
typedef struct { int length, link, next[LETTERS]; } State;
static State s[2 * N + 2];
int main(void) {
  uint64_t distinct = 0;
  for (int r = 0; r < ROUNDS; r++) {
    s[0] = (State){0, -1, {0}};
    for (int i = 0, size = 1, last = 0; i < N; i++) {
      int c = next_random() % LETTERS, p = last;
      s[last = size++] = (State){i + 1, 0, {0}};
      for (; p >= 0 && !s[p].next[c]; p = s[p].link) s[p].next[c] = last;
      if (p >= 0) {
        int q = s[last].link = s[p].next[c];
        if (s[q].length != s[p].length + 1) {
          s[size] = s[q];
          s[size].length = s[p].length + 1;
          for (; p >= 0 && s[p].next[c] == q; p = s[p].link) s[p].next[c] = size;
          s[q].link = s[last].link = size++;
        }
      }
      distinct += s[last].length - s[s[last].link].length;
    }
  }
  report(distinct);
}
