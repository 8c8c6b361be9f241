// Cycles the three axes of a tensor while accumulating it.
#include "../support.h"

enum { N = 56, ROUNDS = 30 };
static uint32_t a[N][N][N], b[N][N][N];

static void add_rotated(uint32_t to[N][N][N], uint32_t from[N][N][N]) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      for (int k = 0; k < N; k++) to[k][i][j] += from[i][j][k];
}

int main(void) {
  fill_ints(a, N * N * N, 1000);
  for (int t = 0; t < ROUNDS; t++) {
    add_rotated(b, a);
    add_rotated(a, b);
  }
  report_bytes(a, sizeof a);
}
