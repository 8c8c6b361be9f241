// Cars that accelerate, brake and dawdle on a ring road.
#include "../support.h"

enum { ROUNDS = 3700 };

static uint32_t noise(uint32_t v) { return (v ^ v >> 7) * 2654435761u >> 29; }

int main(void) {
  int n = opaque(4000), *at = allocate(4 * (n + 1)), *speed = allocate(4 * n);
  for (int i = 0; i < n; i++) at[i] = 6 * i;
  for (int t = 0; t < ROUNDS; t++) {
    at[n] = at[0] + 6 * n;
    for (int i = 0; i < n; i++) {
      int gap = at[i + 1] - at[i] - 1, v = speed[i] < 5 ? speed[i] + 1 : 5;
      if (v > gap) v = gap;
      speed[i] = v - (v > 0 && !noise(t * n + i));
    }
    for (int i = 0; i < n; i++) at[i] += speed[i];
  }
  report_bytes(at, 4 * n);
}
