// Writes residuals in an adaptive Rice code.
#include "../support.h"
enum { N = 20000, ROUNDS = 35 };
static uint8_t out[8 * N];
static uint64_t pending;
static int held, size;
static void put(uint32_t bits, int count) {
  pending = pending << count | bits;
  for (held += count; held >= 8; held -= 8) out[size++] = pending >> (held - 8);
}
int main(void) {
  static uint32_t residual[N];
  fill_ints(residual, N, 300);
  for (uint32_t r = 0, mean = 2000; r < ROUNDS; r++) {
    size = 0;
    for (int i = 0; i < N; i++) {
      int k = 0;
      while (32u << k < mean) k++;
      for (uint32_t q = residual[i] >> k; q; q--) put(1, 1);
      put(residual[i] & ((1 << k) - 1), k + 1);
      mean += residual[i] - mean / 16;
    }
    report(size);
  }
  report_bytes(out, size);
}
