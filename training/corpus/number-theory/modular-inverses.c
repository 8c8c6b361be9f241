// Inverses modulo a prime by the extended Euclidean algorithm.
#include "../support.h"

enum { ROUNDS = 180000 };

static int inverse(int a, int m) {
  int x = 1, y = 0;
  for (int b = m; b;) {
    int q = a / b, rest = a - q * b, z = x - q * y;
    a = b, b = rest, x = y, y = z;
  }
  return x < 0 ? x + m : x;
}

int main(void) {
  uint64_t digest = 0;
  int m = opaque(1000003);
  for (int a = 1; a <= ROUNDS; a++) digest = digest * 31 + inverse(a, m);
  report(digest);
}
