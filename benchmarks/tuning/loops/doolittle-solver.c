// Solves a diagonally dominant system by Doolittle's factorisation A = L U and two substitutions.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define N 940

static double A[N][N], L[N][N], U[N][N], b[N], y[N], x[N];

static uint64_t seed = 11;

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

static void factorise(void) {
  for (int i = 0; i < N; i++) {
    for (int j = i; j < N; j++) {
      U[i][j] = A[i][j];
      for (int k = 0; k < i; k++)
        U[i][j] -= L[i][k] * U[k][j];
    }
    L[i][i] = 1;
    for (int j = i + 1; j < N; j++) {
      L[j][i] = A[j][i];
      for (int k = 0; k < i; k++)
        L[j][i] -= L[j][k] * U[k][i];
      L[j][i] /= U[i][i];
    }
  }
}

static void substitute(void) {
  for (int i = 0; i < N; i++) {
    y[i] = b[i];
    for (int k = 0; k < i; k++)
      y[i] -= L[i][k] * y[k];
  }
  for (int i = N - 1; i >= 0; i--) {
    x[i] = y[i];
    for (int k = i + 1; k < N; k++)
      x[i] -= U[i][k] * x[k];
    x[i] /= U[i][i];
  }
}

int main(void) {
  for (int i = 0; i < N; i++) {
    for (int j = 0; j < N; j++)
      A[i][j] = uniform() - 0.5;
    A[i][i] += N;
    b[i] = uniform();
  }
  factorise();
  substitute();
  printf("%016" PRIx64 " %016" PRIx64 " %016" PRIx64 "\n", checksum(L, sizeof L), checksum(U, sizeof U),
         checksum(x, sizeof x));
  return 0;
}
