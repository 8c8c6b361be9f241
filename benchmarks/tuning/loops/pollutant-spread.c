// Diffusion of a pollutant in a lake, by implicit steps that are split by direction: each step solves one
// tridiagonal system for every row of the grid, then one for every column.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIDE 900
#define STEPS 48

static uint64_t seed = 15;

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

// Every system has 1 + 2r on its diagonal and -r beside it, so one elimination serves them all.
static void eliminate(int n, double r, double *inverse_pivot) {
  inverse_pivot[0] = 1 / (1 + 2 * r);
  for (int i = 1; i < n; i++)
    inverse_pivot[i] = 1 / (1 + 2 * r - r * r * inverse_pivot[i - 1]);
}

static void diffuse(int n, double r, const double *inverse_pivot, double *c) {
  for (int y = 0; y < n; y++) {
    c[y * n] *= inverse_pivot[0];
    for (int x = 1; x < n; x++)
      c[y * n + x] = (c[y * n + x] + r * c[y * n + x - 1]) * inverse_pivot[x];
    for (int x = n - 2; x >= 0; x--)
      c[y * n + x] += r * inverse_pivot[x] * c[y * n + x + 1];
  }
  for (int x = 0; x < n; x++) {
    c[x] *= inverse_pivot[0];
    for (int y = 1; y < n; y++)
      c[y * n + x] = (c[y * n + x] + r * c[(y - 1) * n + x]) * inverse_pivot[y];
    for (int y = n - 2; y >= 0; y--)
      c[y * n + x] += r * inverse_pivot[y] * c[(y + 1) * n + x];
  }
}

int main(void) {
  int n = SIDE;
  double r = 1.5;
  double *c = allocate(sizeof(double) * n * n), *inverse_pivot = allocate(sizeof(double) * n);
  for (int i = 0; i < n * n; i++)
    c[i] = random_bits() % 1000 == 0 ? 500 : uniform();
  eliminate(n, r, inverse_pivot);
  for (int t = 0; t < STEPS; t++)
    diffuse(n, r, inverse_pivot, c);
  printf("%016" PRIx64 "\n", checksum(c, sizeof(double) * n * n));
  free(c), free(inverse_pivot);
  return 0;
}
