// Removes every k-th member of a ring.
#include "../support.h"
enum { N = 2000, ROUNDS = 130 };
int main(void) {
  int n = opaque(N), *next = allocate(n * sizeof *next);
  uint64_t h = 0;
  for (int r = 0; r < ROUNDS; r++) {
    for (int i = 0; i < n; i++) next[i] = i + 1 == n ? 0 : i + 1;
    for (int at = 0; next[at] != at; next[at] = next[next[at]]) {
      for (int k = 0; k < 5 + r % 20; k++) at = next[at];
      h = h * 3 + next[at];
    }
  }
  report(h);
}
