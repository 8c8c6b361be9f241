// Multiplies big integers limb by limb with carries.
#include "../support.h"

enum { ROUNDS = 100 };

void multiply(int n, uint32_t *out, const uint32_t *a, const uint32_t *b) {
  for (int i = 0; i < n; i++) {
    uint64_t carry = 0;
    for (int j = 0; j < n; j++) {
      carry += (uint64_t)a[i] * b[j] + out[i + j];
      out[i + j] = carry;
      carry >>= 32;
    }
    out[i + n] = carry;
  }
}

int main(void) {
  int n = opaque(300);
  uint32_t *a = allocate(8 * n), *out = allocate(8 * n);
  fill_bytes(a, 8 * n, 256);
  for (int t = 0; t < ROUNDS; t++) multiply(n, out, a, a + n);
  report_bytes(out, 8 * n);
}
