// Integer square roots, one bit at a time.
#include "../support.h"

enum { N = 6000, ROUNDS = 430 };
static uint32_t value[N];

static uint32_t root(uint32_t n) {
  uint32_t result = 0;
  for (uint32_t bit = 1u << 30; bit; bit >>= 2)
    if (n >= result + bit) n -= result + bit, result = (result >> 1) + bit;
    else result >>= 1;
  return result;
}

int main(void) {
  fill_bytes(value, sizeof value, 256);
  for (int t = 0; t < ROUNDS; t++)
    for (int i = 0; i < N; i++) value[i] += root(value[i]);
  report_bytes(value, sizeof value);
}
