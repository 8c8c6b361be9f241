// Long division by a monic polynomial over a small prime field.
#include "../support.h"

enum { P = 251, ROUNDS = 130 };

static void reduce(int n, uint16_t *a, int m, const uint16_t *divisor) {
  for (int i = n - 1; i >= m; i--) {
    uint16_t lead = P - a[i];
    for (int j = 0; j < m; j++) a[i - m + j] = (a[i - m + j] + lead * divisor[j]) % P;
  }
}

int main(void) {
  int n = opaque(1500), m = opaque(180);
  uint16_t *a = allocate(2 * n), *divisor = allocate(2 * m);
  for (int i = 0; i < n; i++) a[i] = next_random() % P;
  for (int j = 0; j < m; j++) divisor[j] = next_random() % P;
  for (int t = 0; t < ROUNDS; t++) reduce(n, a, m, divisor);
  report_bytes(a, 2 * n);
}
