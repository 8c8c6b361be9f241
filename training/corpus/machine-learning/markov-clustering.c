// Expansion and inflation steps of Markov clustering.
#include "../support.h"

enum { ROUNDS = 4 };

void expand(size_t n, float *restrict m, float *restrict square) {
  for (size_t i = 0; i < n * n; i++) square[i] = 1e-4f;
  for (size_t i = 0; i < n; i++)
    for (size_t k = 0; k < n; k++)
      for (size_t j = 0; j < n; j++) square[i * n + j] += m[i * n + k] * m[k * n + j];
  for (size_t j = 0; j < n; j++) {
    float sum = 0;
    for (size_t i = 0; i < n; i++) sum += square[i * n + j] * square[i * n + j];
    for (size_t i = 0; i < n; i++) m[i * n + j] = square[i * n + j] * square[i * n + j] / sum;
  }
}

int main(void) {
  size_t n = opaque(232);
  float *m = allocate(4 * n * n), *square = allocate(4 * n * n);
  fill_floats(m, n * n);
  for (int t = 0; t < ROUNDS; t++) expand(n, m, square);
  report_bytes(m, 4 * n * n);
}
