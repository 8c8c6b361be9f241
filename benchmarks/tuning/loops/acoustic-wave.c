// Sound in a box of uneven material: the wave equation in three dimensions, by leapfrog steps.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIDE 110
#define STEPS 440

static uint64_t seed = 5;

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

// Overwrites the pressure of the step before u with that of the step after it.
static void advance(int n, float c2[n][n][n], float u[n][n][n], float other[n][n][n]) {
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      for (int k = 1; k < n - 1; k++) {
        float laplacian = u[i - 1][j][k] + u[i + 1][j][k] + u[i][j - 1][k] + u[i][j + 1][k] + u[i][j][k - 1] +
                          u[i][j][k + 1] - 6 * u[i][j][k];
        other[i][j][k] = 2 * u[i][j][k] - other[i][j][k] + c2[i][j][k] * laplacian;
      }
}

int main(void) {
  int n = SIDE;
  size_t bytes = sizeof(float[n][n][n]);
  float(*c2)[n][n] = allocate(bytes), (*even)[n][n] = allocate(bytes), (*odd)[n][n] = allocate(bytes);
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      for (int k = 1; k < n - 1; k++) {
        c2[i][j][k] = 0.1f + 0.15f * i / n;
        even[i][j][k] = odd[i][j][k] = (float)uniform() - 0.5f;
      }
  for (int t = 0; t < STEPS; t += 2) {
    advance(n, c2, even, odd);
    advance(n, c2, odd, even);
  }
  printf("%016" PRIx64 "\n", checksum(even, bytes));
  free(c2), free(even), free(odd);
  return 0;
}
