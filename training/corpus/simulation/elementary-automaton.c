// A one-dimensional automaton whose rule is known only at run time.
#include "../support.h"

enum { ROUNDS = 1000 };

void step(size_t n, uint8_t *to, const uint8_t *from, int rule) {
  for (size_t i = 1; i + 1 < n; i++) to[i] = rule >> (from[i - 1] * 4 + from[i] * 2 + from[i + 1]) & 1;
}

int main(void) {
  size_t n = opaque(10000);
  uint8_t *a = allocate(n), *b = allocate(n);
  fill_bytes(a, n, 2);
  for (int t = 0; t < ROUNDS; t++) {
    step(n, b, a, opaque(110));
    step(n, a, b, opaque(30));
  }
  report_bytes(a, n);
}
