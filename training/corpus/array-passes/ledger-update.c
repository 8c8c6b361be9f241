// One loop that mixes a running balance with independent price updates.
#include "../support.h"

enum { ROUNDS = 300 };

void post(int n, unsigned *restrict balance, const unsigned *restrict paid, float *restrict price,
          const float *restrict cost) {
  for (int i = 1; i < n; i++) {
    balance[i] = balance[i - 1] + paid[i] - (balance[i] >> 4);
    price[i] = (price[i] + cost[i]) / (1 + cost[i] * cost[i]);
  }
}

int main(void) {
  int n = opaque(20000);
  unsigned *balance = allocate(4 * n), *paid = allocate(4 * n);
  float *price = allocate(4 * n), *cost = allocate(4 * n);
  fill_ints(paid, n, 500);
  fill_floats(cost, n);
  for (int t = 0; t < ROUNDS; t++) post(n, balance, paid, price, cost);
  report_bytes(balance, 4 * n);
  report_bytes(price, 4 * n);
}
