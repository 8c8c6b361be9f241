// Finds the autocorrelation of each frame of a signal.
#include "../support.h"

enum { B = 30, N = 400, L = 32 };
static double x[B][N], r[B][L];

int main(void) {
  fill_doubles(x, B * N);
  for (int run = 0; run < opaque(15); run++) {
    for (int f = 0; f < B; f++)
      for (int lag = 0; lag < L; lag++) {
        r[f][lag] = 0;
        for (int i = lag; i < N; i++)
          r[f][lag] += x[f][i] * x[f][i - lag];
      }
  }
  report_bytes(r, sizeof r);
  return 0;
}
