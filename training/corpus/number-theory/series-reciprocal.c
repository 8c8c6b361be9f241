// The reciprocal of a power series, with coefficients modulo two to the 64.
#include "../support.h"

enum { N = 1200, ROUNDS = 20 };
static uint64_t f[N], g[N];

int main(void) {
  fill_bytes(f, sizeof f, 256);
  g[0] = 1;
  for (int t = 0; t < ROUNDS; t++) {
    for (int n = 1; n < N; n++) {
      g[n] = 0;
      for (int k = 1; k <= n; k++) g[n] -= f[k] * g[n - k];
    }
    for (int n = 1; n < N; n++) f[n] += g[n];
  }
  report_bytes(g, sizeof g);
}
