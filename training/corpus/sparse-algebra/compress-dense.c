// Drops the small entries of a dense matrix into compressed columns.
#include "../support.h"

enum { N = 300, ROUNDS = 79 };
static float dense[N][N], value[N * N];
static uint16_t row[N * N];
static int start[N + 1];

int main(void) {
  fill_floats(dense, N * N);
  for (int t = 0; t < ROUNDS; t++) {
    float limit = 1.4f + 0.09f * t / ROUNDS;
    int count = 0;
    for (int j = 0; j < N; j++) {
      for (int i = 0; i < N; i++)
        if (dense[i][j] > limit) row[count] = i, value[count++] = dense[i][j];
      start[j + 1] += count;
    }
  }
  report_bytes(start, sizeof start);
  report_bytes(row, N * N / 5);
  report_bytes(value, N * N / 5 * 2);
}
