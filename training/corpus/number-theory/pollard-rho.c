// Finds factors by Pollard's rho method with Euclid's algorithm.
#include "../support.h"

enum { ROUNDS = 11000 };

static uint32_t gcd(uint32_t a, uint32_t b) { return b ? gcd(b, a % b) : a; }
static uint32_t next(uint64_t x, uint32_t n) { return (x * x + 1) % n; }

int main(void) {
  uint64_t sum = 0;
  for (int t = 0; t < ROUNDS; t++) {
    uint32_t n = (next_random() % 5000 * 6 + 30001) * (30011u + t % 5000 * 6), slow = 2, fast = 2, d = 1;
    while (d == 1) {
      uint64_t product = 1;
      for (int k = 0; k < 16; k++) {
        slow = next(slow, n);
        fast = next(next(fast, n), n);
        product = product * (slow > fast ? slow - fast : fast - slow) % n;
      }
      d = gcd(n, product);
    }
    sum += d;
  }
  report(sum);
}
