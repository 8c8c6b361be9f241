// Heat conduction in a square plate whose edges are held at fixed temperatures, by explicit time steps.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define N 1000
#define STEPS 240

static double T[N][N], next[N][N];

static uint64_t seed = 4;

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

static void conduct(double r) {
  for (int t = 0; t < STEPS; t++) {
    for (int i = 1; i < N - 1; i++)
      for (int j = 1; j < N - 1; j++)
        next[i][j] = T[i][j] + r * (T[i - 1][j] + T[i + 1][j] + T[i][j - 1] + T[i][j + 1] - 4 * T[i][j]);
    for (int i = 1; i < N - 1; i++)
      for (int j = 1; j < N - 1; j++)
        T[i][j] = next[i][j];
  }
}

int main(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      T[i][j] = i == 0 ? 400 : 280 + 20 * uniform();
  conduct(0.2);
  printf("%016" PRIx64 "\n", checksum(T, sizeof T));
  return 0;
}
