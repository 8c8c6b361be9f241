// Turns the columns of a matrix into an orthonormal basis Q, with A = Q R, by modified Gram-Schmidt.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROWS 800
#define COLUMNS 550

static uint64_t seed = 12;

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

// Q holds A at the start.
static void orthonormalise(int m, int n, double *Q, double *R) {
  for (int j = 0; j < n; j++) {
    double squares = 0;
    for (int i = 0; i < m; i++)
      squares += Q[i * n + j] * Q[i * n + j];
    R[j * n + j] = sqrt(squares);
    for (int i = 0; i < m; i++)
      Q[i * n + j] /= R[j * n + j];
    for (int later = j + 1; later < n; later++) {
      double projection = 0;
      for (int i = 0; i < m; i++)
        projection += Q[i * n + j] * Q[i * n + later];
      R[j * n + later] = projection;
      for (int i = 0; i < m; i++)
        Q[i * n + later] -= projection * Q[i * n + j];
    }
  }
}

int main(void) {
  int m = ROWS, n = COLUMNS;
  double *Q = allocate(sizeof(double) * m * n), *R = allocate(sizeof(double) * n * n);
  for (int i = 0; i < m * n; i++)
    Q[i] = uniform() - 0.5;
  orthonormalise(m, n, Q, R);
  printf("%016" PRIx64 " %016" PRIx64 "\n", checksum(Q, sizeof(double) * m * n),
         checksum(R, sizeof(double) * n * n));
  free(Q), free(R);
  return 0;
}
