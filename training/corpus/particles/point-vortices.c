// Advects tracers by point vortices, in separate coordinate arrays.
#include "../support.h"

enum { N = 2048, V = 64, ROUNDS = 9 };
static float x[N], y[N], vortex[V][3];

int main(void) {
  fill_floats(x, N);
  fill_floats(y, N);
  fill_floats(vortex, 3 * V);
  for (int t = 0; t < ROUNDS; t++)
    for (int i = 0; i < N; i++)
      for (int v = 0; v < V; v++) {
        float dx = x[i] - vortex[v][0], dy = y[i] - vortex[v][1];
        float swirl = 0.001f * vortex[v][2] / (dx * dx + dy * dy + 0.01f);
        x[i] -= swirl * dy;
        y[i] += swirl * dx;
      }
  report_bytes(x, sizeof x);
}
