// Sums Jacobi symbols by quadratic reciprocity.
#include "../support.h"

enum { ROUNDS = 70000 };

static int jacobi(uint32_t a, uint32_t n) {
  int sign = 1;
  while (a) {
    for (; a % 2 == 0; a /= 2)
      if (n % 8 == 3 || n % 8 == 5) sign = -sign;
    if (a % 4 == 3 && n % 4 == 3) sign = -sign;
    uint32_t rest = n % a;
    n = a, a = rest;
  }
  return n == 1 ? sign : 0;
}

int main(void) {
  uint64_t digest = 0;
  for (uint32_t a = 1; a <= ROUNDS; a++) digest = digest * 3 + jacobi(a, 99991 + 2 * a * 77);
  report(digest);
}
