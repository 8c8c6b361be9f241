// Advects a field in place with an upwind scheme, walking down columns.
#include "../support.h"

enum { N = 384 };
static float q[N][N], u[N][N], v[N][N];

static void upwind_columns(void) {
  for (int t = 0; t < 3; t++)
    for (int j = N - 1; j >= 1; j--)
      for (int i = N - 1; i >= 1; i--)
        q[i][j] -= 0.2f * (u[i][j] * (q[i][j] - q[i][j - 1]) + v[i][j] * (q[i][j] - q[i - 1][j]));
}

int main(void) {
  fill_floats(q, N * N);
  fill_floats(u, N * N);
  fill_floats(v, N * N);
  for (int round = 0; round < opaque(3); round++) {
    upwind_columns();
  }
  report_bytes(q, sizeof q);
  return 0;
}
