// The shortest distance between every two towns, by the Floyd-Warshall recurrence.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define TOWNS 900
#define NO_ROAD 100000000

static int distance[TOWNS][TOWNS];

static uint64_t seed = 7;

static uint32_t random_bits(void) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(seed >> 32);
}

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

static int min(int a, int b) { return a < b ? a : b; }

static void shorten(void) {
  for (int k = 0; k < TOWNS; k++)
    for (int i = 0; i < TOWNS; i++)
      for (int j = 0; j < TOWNS; j++)
        distance[i][j] = min(distance[i][j], distance[i][k] + distance[k][j]);
}

int main(void) {
  for (int i = 0; i < TOWNS; i++)
    for (int j = 0; j < i; j++)
      distance[i][j] = distance[j][i] = random_bits() % 50 == 0 ? 1 + (int)(random_bits() % 300) : NO_ROAD;
  shorten();
  printf("%016" PRIx64 "\n", checksum(distance, sizeof distance));
  return 0;
}
