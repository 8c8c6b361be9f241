// Travel times through a slowness map by forward and backward sweeps.
#include "../support.h"

enum { N = 333, ROUNDS = 8 };
static int arrival[N][N], cost[N][N];

static int least(int a, int b) { return a < b ? a : b; }

int main(void) {
  fill_ints(cost, N * N, 20);
  fill_ints(arrival, N * N, 100000);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 1; i < N; i++)
      for (int j = 1; j < N; j++)
        arrival[i][j] = least(arrival[i][j], cost[i][j] + least(arrival[i - 1][j], arrival[i][j - 1]));
    for (int j = N - 2; j >= 0; j--)
      for (int i = N - 2; i >= 0; i--)
        arrival[i][j] = least(arrival[i][j], cost[i][j] + least(arrival[i + 1][j], arrival[i][j + 1]));
  }
  report_bytes(arrival, sizeof arrival);
}
