// A summed-area table: along the rows, then down the columns.
#include "../support.h"

enum { N = 512, ROUNDS = 4 };
static uint32_t a[N][N];

int main(void) {
  fill_ints(a, N * N, 256);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < N; i++)
      for (int j = 1; j < N; j++) a[i][j] += a[i][j - 1];
    for (int j = 0; j < N; j++)
      for (int i = 1; i < N; i++) a[i][j] += a[i - 1][j];
  }
  report_bytes(a, sizeof a);
}
