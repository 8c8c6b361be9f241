// Advances two coupled reacting and diffusing species in place.
#include "../support.h"

enum { N = 160 };
static float u[N][N], v[N][N];

int main(void) {
  fill_floats(u, N * N);
  fill_floats(v, N * N);
  for (int round = 0; round < opaque(8); round++) {
    for (int t = 0; t < 8; t++)
      for (int i = 1; i < N - 1; i++)
        for (int j = 1; j < N - 1; j++) {
          float a = u[i][j], b = v[i][j], r = a * a * b;
          u[i][j] += 0.1f * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1] - 4 * a) +
              0.01f * (1 + r - 2 * a);
          v[i][j] += 0.05f * (v[i - 1][j] + v[i + 1][j] + v[i][j - 1] + v[i][j + 1] - 4 * b) +
              0.01f * (a - r);
        }
  }
  report_bytes(u, sizeof u);
  report_bytes(v, sizeof v);
  return 0;
}
