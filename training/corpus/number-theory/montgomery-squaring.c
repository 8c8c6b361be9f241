// Repeated squaring of a six-limb number in Montgomery form.
#include "../support.h"

enum { L = 6, ROUNDS = 100000 };
typedef unsigned __int128 Wide;

static void add_multiple(uint64_t *sum, const uint64_t *a, uint64_t by) {
  Wide carry = 0;
  for (int j = 0; j < L; j++) {
    carry += (Wide)a[j] * by + sum[j];
    sum[j] = carry;
    carry >>= 64;
  }
  sum[L] += carry;
}

int main(void) {
  uint64_t x[L], m[L];
  fill_bytes(x, sizeof x, 256);
  fill_bytes(m, sizeof m, 256);
  m[0] = -1, m[L - 1] = m[L - 1] >> 4 | 1ull << 59, x[L - 1] >>= 6;
  for (int t = 0; t < ROUNDS; t++) {
    uint64_t sum[2 * L] = {0};
    for (int i = 0; i < L; i++) {
      add_multiple(sum + i, x, x[i]);
      add_multiple(sum + i, m, sum[i]);
    }
    for (int i = 0; i < L; i++) x[i] = sum[L + i];
  }
  report_bytes(x, sizeof x);
}
