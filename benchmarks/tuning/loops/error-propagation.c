// Carries a covariance matrix through a linear model: C' = J C J^T, as two matrix products.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define N 540

static double J[N][N], Jt[N][N], C[N][N], JC[N][N];

static uint64_t seed = 9;

static uint32_t random_bits(void) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(seed >> 32);
}

static double uniform(void) { return random_bits() / 4294967296.0; }

static uint64_t checksum(const void *data, size_t bytes) {
  uint64_t sum = 1;
  for (size_t at = 0; at + 4 <= bytes; at += 4) {
    uint32_t word;
    memcpy(&word, (const char *)data + at, 4);
    sum = (sum ^ word) * 0x9e3779b97f4a7c15u;
    sum ^= sum >> 29;
  }
  return sum;
}

static void propagate(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      JC[i][j] = 0;
      for (int k = 0; k < N; k++)
        JC[i][j] += J[i][k] * C[k][j];
    }
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      C[i][j] = 0;
      for (int k = 0; k < N; k++)
        C[i][j] += JC[i][k] * Jt[k][j];
    }
}

int main(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      J[i][j] = Jt[j][i] = uniform() - 0.5;
      C[i][j] = 1.0 / (1 + (i - j) * (i - j));
    }
  propagate();
  printf("%016" PRIx64 "\n", checksum(C, sizeof C));
  return 0;
}
