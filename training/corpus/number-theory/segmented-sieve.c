// Counts primes one segment at a time.
#include "../support.h"

enum { SEGMENT = 32768, ROUNDS = 100 };
static uint8_t small[8192], composite[SEGMENT];

int main(void) {
  uint64_t primes = 0;
  for (int p = 2; p < 91; p++)
    for (int m = p * p; m < 8192; m += p) small[m] = 1;
  for (int low = SEGMENT; low <= ROUNDS * SEGMENT; low += SEGMENT) {
    for (int i = 0; i < SEGMENT; i++) composite[i] = 0;
    for (int p = 2; p * p < low + SEGMENT; p++)
      if (!small[p])
        for (int m = (p - low % p) % p; m < SEGMENT; m += p) composite[m] = 1;
    for (int i = 0; i < SEGMENT; i++) primes += !composite[i];
  }
  report(primes);
}
