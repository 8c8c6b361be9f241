// Ranks the values of each column by counting smaller ones.
#include "../support.h"

static void column_ranks(int n, int m, const float *x, int *rank) {
  for (int c = 0; c < m; c++)
    for (int i = 0; i < n; i++) {
      rank[i * m + c] = 0;
      for (int j = 0; j < n; j++)
        rank[i * m + c] += x[j * m + c] < x[i * m + c];
    }
}

int main(void) {
  int n = opaque(200), m = opaque(60);
  float *x = allocate(n * m * sizeof(float));
  int *rank = allocate(n * m * sizeof(int));
  fill_floats(x, n * m);
  for (int round = 0; round < opaque(6); round++) {
    column_ranks(n, m, x, rank);
  }
  report_bytes(rank, n * m * sizeof(int));
  return 0;
}
