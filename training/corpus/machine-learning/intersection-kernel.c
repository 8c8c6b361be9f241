// The histogram intersection kernel between two sets stored feature by feature.
#include "../support.h"

enum { N = 192, BINS = 128, ROUNDS = 3 };
static int left[BINS][N], right[BINS][N], kernel[N][N];

int main(void) {
  fill_ints(left, BINS * N, 100);
  fill_ints(right, BINS * N, 100);
  for (int t = 0; t < ROUNDS; t++)
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++)
        for (int b = 0; b < BINS; b++) kernel[i][j] += left[b][i] < right[b][j] ? left[b][i] : right[b][j];
  report_bytes(kernel, sizeof kernel);
}
