// Multiplies two upper triangular matrices.
#include "../support.h"

#define N 330
static float u[N][N], v[N][N], w[N][N];

static void upper_times_upper(void) {
  for (int i = 0; i < N; i++)
    for (int j = i; j < N; j++) {
      float s = 0;
      for (int k = i; k <= j; k++)
        s += u[i][k] * v[k][j];
      w[i][j] = s;
    }
}

int main(void) {
  fill_floats(u, N * N);
  fill_floats(v, N * N);
  for (int round = 0; round < opaque(1); round++) {
    upper_times_upper();
  }
  report_bytes(w, sizeof w);
  return 0;
}
