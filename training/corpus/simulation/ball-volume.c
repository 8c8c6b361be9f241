// Estimates the volume of a five-dimensional ball with a counter-based generator.
#include "../support.h"

enum { D = 5, ROUNDS = 2500000 };

static double uniform(uint64_t counter) {
  uint64_t z = counter * 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  return (uint32_t)((z ^ z >> 27) >> 33) / 2147483648.0;
}

int main(void) {
  uint64_t inside = 0, n = opaque(ROUNDS);
  for (uint64_t i = 0; i < n; i++) {
    double r2 = 0;
    for (int d = 0; d < D; d++) {
      double x = uniform(i * D + d);
      r2 += x * x;
    }
    inside += r2 < 1;
  }
  report(inside);
}
