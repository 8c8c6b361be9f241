// Correlates a complex signal with a pulse and keeps the power.
#include "../support.h"

static void matched_complex(size_t n, size_t k, const float *restrict re, const float *restrict im,
    const float *restrict pr, const float *restrict pi, float *restrict power) {
  for (size_t i = 0; i < n; i++) {
    float a = 0, b = 0;
    for (size_t j = 0; j < k; j++) {
      a += re[i + j] * pr[j] + im[i + j] * pi[j];
      b += im[i + j] * pr[j] - re[i + j] * pi[j];
    }
    power[i] = a * a + b * b;
  }
}

int main(void) {
  const size_t n = 4000, k = 100;
  float *re = allocate((n + k) * sizeof(float));
  float *im = allocate((n + k) * sizeof(float));
  float *pr = allocate(k * sizeof(float));
  float *pi = allocate(k * sizeof(float));
  float *power = allocate(n * sizeof(float));
  fill_floats(re, n + k);
  fill_floats(im, n + k);
  fill_floats(pr, k);
  fill_floats(pi, k);
  for (int round = 0; round < opaque(18); round++) {
    matched_complex(n, k, re, im, pr, pi, power);
  }
  report_bytes(power, n * sizeof(float));
  return 0;
}
