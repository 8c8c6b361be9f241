// Integer lifting steps on even and odd rows, then on even and odd columns.
#include "../support.h"

enum { N = 400, ROUNDS = 80 };
static uint32_t a[N][N];

int main(void) {
  fill_ints(a, N * N, 4096);
  for (int t = 0; t < ROUNDS; t++) {
    for (int j = 0; j < N; j++)
      for (int i = 0; i < N; i += 2) {
        a[i + 1][j] -= a[i][j];
        a[i][j] += a[i + 1][j] >> 1;
      }
    for (int i = 0; i < N; i++) {
      for (int j = 0; j < N; j += 2) a[i][j + 1] -= a[i][j];
      for (int j = 0; j < N; j += 2) a[i][j] += a[i][j + 1] >> 1;
    }
  }
  report_bytes(a, sizeof a);
}
