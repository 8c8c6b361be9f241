// Tabulates the distances between two sets of points.
#include <math.h>
#include "../support.h"

static float sqf(float x) { return x * x; }

static void euclidean_table(size_t n, size_t m, size_t d, float p[restrict n][d], float q[restrict m][d],
    float dist[restrict n][m]) {
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < m; j++) {
      float s = 0;
      for (size_t k = 0; k < d; k++)
        s += sqf(p[i][k] - q[j][k]);
      dist[i][j] = sqrtf(s);
    }
}

int main(void) {
  const size_t n = 250, m = 300, d = 24;
  float (*p)[d] = allocate(n * d * sizeof(float));
  float (*q)[d] = allocate(m * d * sizeof(float));
  float (*dist)[m] = allocate(n * m * sizeof(float));
  fill_floats(p, n * d);
  fill_floats(q, m * d);
  for (int repeat = 0; repeat < opaque(7); repeat++) {
    euclidean_table(n, m, d, p, q, dist);
  }
  report_bytes(dist, n * m * sizeof(float));
  return 0;
}
