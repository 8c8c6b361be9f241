// Lloyd's iterations of k-means clustering.
#include "../support.h"

enum { N = 2000, D = 16, K = 12, ROUNDS = 30 };
static float x[N][D], centre[K][D];

int main(void) {
  fill_floats(x, N * D);
  fill_floats(centre, K * D);
  for (int t = 0; t < ROUNDS; t++) {
    float sum[K][D] = {{0}}, count[K] = {0};
    for (int i = 0; i < N; i++) {
      int best = 0;
      float nearest = 1e9f;
      for (int k = 0; k < K; k++) {
        float far = 0;
        for (int d = 0; d < D; d++) far += (x[i][d] - centre[k][d]) * (x[i][d] - centre[k][d]);
        if (far < nearest) nearest = far, best = k;
      }
      count[best]++;
      for (int d = 0; d < D; d++) sum[best][d] += x[i][d];
    }
    for (int k = 0; k < K; k++)
      for (int d = 0; d < D; d++) centre[k][d] = (sum[k][d] + 1) / (count[k] + 1);
  }
  report_bytes(centre, sizeof centre);
}
