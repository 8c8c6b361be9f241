// Contracts a tensor train with itself, site by site.
#include <string.h>
#include "../support.h"

enum { L = 12, B = 28, S = 3 };
static double a[L][B][S][B], e[B][B], t[B][S][B];

static void train_overlap(void) {
  for (int n = 0; n < L; n++) {
    for (int i = 0; i < B; i++)
      for (int s = 0; s < S; s++)
        for (int j = 0; j < B; j++) {
          t[i][s][j] = 0;
          for (int k = 0; k < B; k++)
            t[i][s][j] += e[i][k] * a[n][k][s][j];
        }
    for (int i = 0; i < B; i++)
      for (int j = 0; j < B; j++) {
        double v = 0;
        for (int k = 0; k < B; k++)
          for (int s = 0; s < S; s++)
            v += a[n][k][s][i] * t[k][s][j];
        e[i][j] = v / (B * B * S);
      }
  }
}

int main(void) {
  fill_doubles(a, L * B * S * B);
  fill_doubles(e, B * B);
  void *e_start = memcpy(allocate(sizeof e), e, sizeof e);
  for (int repeat = 0; repeat < opaque(10); repeat++) {
    memcpy(e, e_start, sizeof e);
    train_overlap();
  }
  report_bytes(e, sizeof e);
  report_bytes(t, sizeof t);
  return 0;
}
