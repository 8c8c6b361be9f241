// Counts primes among odd 32-bit numbers with three witnesses.
#include "../support.h"

enum { ROUNDS = 30000 };

static uint64_t power(uint64_t base, uint32_t e, uint32_t m) {
  uint64_t result = 1;
  for (; e; e >>= 1, base = base * base % m)
    if (e & 1) result = result * base % m;
  return result;
}

static int passes(uint32_t n, uint32_t witness) {
  int twos = __builtin_ctz(n - 1);
  uint64_t x = power(witness, (n - 1) >> twos, n);
  if (x == 1) return 1;
  for (int i = 0; i < twos; i++, x = x * x % n)
    if (x == n - 1) return 1;
  return 0;
}

int main(void) {
  uint64_t count = 0;
  for (uint32_t n = 1000000001; n < 1000000001 + 2 * ROUNDS; n += 2)
    count += passes(n, 2) && passes(n, 7) && passes(n, 61);
  report(count);
}
