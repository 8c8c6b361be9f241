// Factors a band matrix kept by diagonals.
#include <string.h>
#include "../support.h"

#define N 1500
#define W 20
static double a[N + W][2 * W + 1];

int main(void) {
  fill_doubles(a, (N + W) * (2 * W + 1));
  for (int i = 0; i < N + W; i++)
    a[i][W] += 3 * W;
  void *a_start = memcpy(allocate(sizeof a), a, sizeof a);
  for (int run = 0; run < opaque(19); run++) {
    memcpy(a, a_start, sizeof a);
    for (int k = 0; k < N; k++)
      for (int i = 1; i <= W; i++) {
        a[k + i][W - i] /= a[k][W];
        for (int j = 1; j <= W; j++)
          a[k + i][W - i + j] -= a[k + i][W - i] * a[k][W + j];
      }
  }
  report_bytes(a, sizeof a);
  return 0;
}
