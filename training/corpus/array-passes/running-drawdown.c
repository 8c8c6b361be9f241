// Running peaks of price columns, the fall from each peak, and the worst falls.
#include "../support.h"

enum { ROUNDS = 18 };

static void drawdown(int n, int m, int price[n][m], int peak[n][m], int worst[m]) {
  for (int j = 0; j < m; j++)
    for (int i = 1; i < n; i++) peak[i][j] = price[i][j] > peak[i - 1][j] ? price[i][j] : peak[i - 1][j];
  for (int i = 1; i < n; i++)
    for (int j = 0; j < m; j++) price[i][j] = peak[i][j] - price[i][j];
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      if (price[i][j] > worst[j]) worst[j] = price[i][j];
}

int main(void) {
  int n = opaque(700), m = opaque(128);
  void *price = allocate(4 * n * m), *peak = allocate(4 * n * m), *worst = allocate(4 * m);
  fill_ints(price, n * m, 100000);
  for (int t = 0; t < ROUNDS; t++) drawdown(n, m, price, peak, worst);
  report_bytes(worst, 4 * m);
  report_bytes(price, 4 * n * m);
}
