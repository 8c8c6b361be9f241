// Takes conjugate gradient steps on a dense system.
#include <string.h>
#include "../support.h"

#define N 320
static double a[N][N], r[N], p[N], q[N], x[N];

static void conjugate_gradients(void) {
  double old = 1;
  for (int t = 0; t < 10; t++) {
    double rr = 0, pq = 0;
    for (int i = 0; i < N; i++)
      rr += r[i] * r[i];
    for (int i = 0; i < N; i++)
      p[i] = r[i] + (t ? rr / old : 0) * p[i];
    for (int i = 0; i < N; i++) {
      q[i] = 0;
      for (int j = 0; j < N; j++)
        q[i] += a[i][j] * p[j];
      pq += p[i] * q[i];
    }
    for (int i = 0; i < N; i++) {
      x[i] += rr / pq * p[i];
      r[i] -= rr / pq * q[i];
    }
    old = rr;
  }
}

int main(void) {
  fill_doubles(a, N * N);
  fill_doubles(r, N);
  for (int i = 0; i < N; i++) {
    for (int j = 0; j < i; j++)
      a[j][i] = a[i][j];
    a[i][i] += 15;
  }
  void *r_start = memcpy(allocate(sizeof r), r, sizeof r);
  for (int round = 0; round < opaque(7); round++) {
    memcpy(r, r_start, sizeof r);
    conjugate_gradients();
  }
  report_bytes(r, sizeof r);
  report_bytes(p, sizeof p);
  report_bytes(q, sizeof q);
  report_bytes(x, sizeof x);
  return 0;
}
