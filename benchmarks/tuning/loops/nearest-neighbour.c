// Finds the nearest known sample of each query, by squared Euclidean distance.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define QUERIES 500
#define SAMPLES 1500
#define FEATURES 400

static uint64_t seed = 3;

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

static void distances(int m, int n, int d, float query[m][d], float sample[n][d], float distance[m][n]) {
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      float sum = 0;
      for (int k = 0; k < d; k++)
        sum += (query[i][k] - sample[j][k]) * (query[i][k] - sample[j][k]);
      distance[i][j] = sum;
    }
}

static void choose(int m, int n, float distance[m][n], int nearest[m]) {
  for (int i = 0; i < m; i++) {
    nearest[i] = 0;
    for (int j = 1; j < n; j++)
      if (distance[i][j] < distance[i][nearest[i]])
        nearest[i] = j;
  }
}

static void fill(int rows, int d, float points[rows][d]) {
  for (int i = 0; i < rows; i++)
    for (int k = 0; k < d; k++)
      points[i][k] = (float)uniform();
}

int main(void) {
  int m = QUERIES, n = SAMPLES, d = FEATURES;
  float(*query)[d] = allocate(sizeof(float[m][d]));
  float(*sample)[d] = allocate(sizeof(float[n][d]));
  float(*distance)[n] = allocate(sizeof(float[m][n]));
  int *nearest = allocate(sizeof(int[m]));
  fill(m, d, query);
  fill(n, d, sample);
  distances(m, n, d, query, sample, distance);
  choose(m, n, distance, nearest);
  printf("%016" PRIx64 " %016" PRIx64 "\n", checksum(distance, sizeof(float[m][n])),
         checksum(nearest, sizeof(int[m])));
  free(query), free(sample), free(distance), free(nearest);
  return 0;
}
