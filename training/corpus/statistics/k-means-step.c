// Assigns points to their nearest centres and sums each cluster.
#include "../support.h"

enum { N = 3000, K = 12, D = 8 };
static float x[N][D], centre[K][D], sum[K][D];
static int count[K];

static float sqf(float x) { return x * x; }

static void k_means_step(void) {
  for (int i = 0; i < N; i++) {
    int best = 0;
    float least = 1e9f;
    for (int c = 0; c < K; c++) {
      float s = 0;
      for (int k = 0; k < D; k++)
        s += sqf(x[i][k] - centre[c][k]);
      if (s < least) {
        least = s;
        best = c;
      }
    }
    count[best]++;
    for (int k = 0; k < D; k++)
      sum[best][k] += x[i][k];
  }
}

int main(void) {
  fill_floats(x, N * D);
  fill_floats(centre, K * D);
  for (int pass = 0; pass < opaque(64); pass++) {
    k_means_step();
  }
  report_bytes(sum, sizeof sum);
  report_bytes(count, sizeof count);
  return 0;
}
