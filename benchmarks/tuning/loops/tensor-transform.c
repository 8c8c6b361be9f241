// Changes the basis of a tensor of order three, one index at a time: T'(a,b,c) = sum M(i,a) M(j,b) M(k,c) T(i,j,k).
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIDE 100

static uint64_t seed = 13;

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

static void *allocate(size_t bytes) {
  void *memory = calloc(1, bytes);
  if (!memory) {
    fputs("out of memory\n", stderr);
    exit(1);
  }
  return memory;
}

static void transform(int n, double M[n][n], double T[n][n][n], double out[n][n][n]) {
  for (int a = 0; a < n; a++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++) {
        out[a][j][k] = 0;
        for (int i = 0; i < n; i++)
          out[a][j][k] += M[i][a] * T[i][j][k];
      }
  for (int a = 0; a < n; a++)
    for (int b = 0; b < n; b++)
      for (int k = 0; k < n; k++) {
        T[a][b][k] = 0;
        for (int j = 0; j < n; j++)
          T[a][b][k] += M[j][b] * out[a][j][k];
      }
  for (int a = 0; a < n; a++)
    for (int b = 0; b < n; b++)
      for (int c = 0; c < n; c++) {
        out[a][b][c] = 0;
        for (int k = 0; k < n; k++)
          out[a][b][c] += M[k][c] * T[a][b][k];
      }
}

int main(void) {
  int n = SIDE;
  size_t bytes = sizeof(double[n][n][n]);
  double(*M)[n] = allocate(sizeof(double[n][n]));
  double(*T)[n][n] = allocate(bytes), (*out)[n][n] = allocate(bytes);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      M[i][j] = uniform() - 0.5;
      for (int k = 0; k < n; k++)
        T[i][j][k] = uniform();
    }
  transform(n, M, T, out);
  printf("%016" PRIx64 "\n", checksum(out, bytes));
  free(M), free(T), free(out);
  return 0;
}
