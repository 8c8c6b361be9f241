// Reduces a tall matrix to triangular form with reflections.
#include <math.h>
#include <string.h>
#include "../support.h"

enum { M = 200, N = 140 };
static double a[M][N], v[M];

static void householder_qr(void) {
  for (int k = 0; k < N; k++) {
    double s = 0;
    for (int i = k; i < M; i++) {
      v[i] = a[i][k];
      s += v[i] * v[i];
    }
    double norm = v[k] < 0 ? -sqrt(s) : sqrt(s);
    v[k] += norm;
    for (int j = k; j < N; j++) {
      double t = 0;
      for (int i = k; i < M; i++)
        t += v[i] * a[i][j];
      t /= norm * v[k];
      for (int i = k; i < M; i++)
        a[i][j] -= t * v[i];
    }
  }
}

int main(void) {
  fill_doubles(a, M * N);
  void *a_start = memcpy(allocate(sizeof a), a, sizeof a);
  for (int pass = 0; pass < opaque(3); pass++) {
    memcpy(a, a_start, sizeof a);
    householder_qr();
  }
  report_bytes(a, sizeof a);
  report_bytes(v, sizeof v);
  return 0;
}
