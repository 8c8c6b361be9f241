// Updates column means and squared deviations one row at a time.
#include "../support.h"

void running_moments(int n, int m, const float *restrict x, float *restrict mean, float *restrict m2) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      float d = x[i * m + j] - mean[j];
      mean[j] += d / (i + 1);
      m2[j] += d * (x[i * m + j] - mean[j]);
    }
}

int main(void) {
  const int n = 800, m = 200;
  float *x = allocate(n * m * sizeof(float));
  float *mean = allocate(m * sizeof(float));
  float *m2 = allocate(m * sizeof(float));
  fill_floats(x, n * m);
  for (int pass = 0; pass < opaque(290); pass++) {
    running_moments(n, m, x, mean, m2);
  }
  report_bytes(mean, m * sizeof(float));
  report_bytes(m2, m * sizeof(float));
  return 0;
}
