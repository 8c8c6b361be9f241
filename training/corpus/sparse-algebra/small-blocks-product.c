// A sparse matrix of dense 3 by 3 blocks times a vector.
#include "../support.h"

enum { N = 800, ROUNDS = 420 };
static int start[N + 1], col[12 * N];
static double block[12 * N][3][3], x[N][3], y[N][3];

int main(void) {
  for (int i = 0; i < N; i++) start[i + 1] = start[i] + 4 + next_random() % 8;
  fill_ints(col, start[N], N);
  fill_doubles(block, 9 * start[N]);
  fill_doubles(x, 3 * N);
  for (int t = 0; t < ROUNDS; t++)
    for (int i = 0; i < N; i++)
      for (int k = start[i]; k < start[i + 1]; k++)
        for (int a = 0; a < 3; a++)
          for (int b = 0; b < 3; b++) y[i][a] += block[k][a][b] * x[col[k]][b];
  report_bytes(y, sizeof y);
}
