// Multiplies polynomials with wrapping coefficients by Karatsuba's method.
#include "../support.h"

enum { N = 1024, ROUNDS = 60 };
static uint32_t a[N], b[N], product[2 * N];

static void multiply(int n, const uint32_t *p, const uint32_t *q, uint32_t *out) {
  if (n <= 16) {
    for (int i = 0; i < 2 * n; i++) out[i] = 0;
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) out[i + j] += p[i] * q[j];
    return;
  }
  int h = n / 2;
  uint32_t ps[h], qs[h], middle[n];
  for (int i = 0; i < h; i++) ps[i] = p[i] + p[h + i], qs[i] = q[i] + q[h + i];
  multiply(h, p, q, out);
  multiply(h, p + h, q + h, out + n);
  multiply(h, ps, qs, middle);
  for (int i = 0; i < n; i++) middle[i] -= out[i] + out[n + i];
  for (int i = 0; i < n; i++) out[h + i] += middle[i];
}

int main(void) {
  fill_ints(a, N, 1 << 30);
  fill_ints(b, N, 1 << 30);
  for (int t = 0; t < ROUNDS; t++) {
    multiply(N, a, b, product);
    for (int i = 0; i < N; i++) a[i] ^= product[i] + product[N + i];
  }
  report_bytes(a, sizeof a);
}
