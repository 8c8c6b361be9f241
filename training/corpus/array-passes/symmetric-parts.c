// Splits a matrix into symmetric and skew parts and recombines them.
#include "../support.h"

enum { N = 250, ROUNDS = 50 };
static double a[N][N], even[N][N], odd[N][N];

int main(void) {
  fill_doubles(a, N * N);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) even[i][j] = (a[i][j] + a[j][i]) / 2;
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) odd[i][j] = (a[i][j] - a[j][i]) / 2;
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) a[i][j] = even[i][j] - 0.99 * odd[i][j];
  }
  report_bytes(a, sizeof a);
}
