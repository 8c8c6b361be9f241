// Estimates distinct counts with HyperLogLog registers.
#include "../support.h"
enum { REGISTERS = 1024, ROUNDS = 700 };
static uint64_t scramble(uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}
int main(void) {
  double total = 0;
  for (int r = 0, n = opaque(4000); r < ROUNDS; r++) {
    uint8_t rank[REGISTERS] = {0};
    for (int i = 0; i < n; i++) {
      uint64_t h = scramble((uint64_t)r << 32 | i);
      int zeros = __builtin_clzll(h | 1024) + 1;
      rank[h % REGISTERS] = zeros > rank[h % REGISTERS] ? zeros : rank[h % REGISTERS];
    }
    double sum = 0;
    for (int i = 0; i < REGISTERS; i++) sum += 1.0 / (1ull << rank[i]);
    total += 0.72 * REGISTERS * REGISTERS / sum;
  }
  report_double(total);
}
