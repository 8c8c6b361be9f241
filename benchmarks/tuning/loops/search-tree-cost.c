// The expected cost of the best binary search tree over every range of keys, from how often each key is sought.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define KEYS 1220

// Both describe the keys from i up to, but not including, j.
static int cost[KEYS + 1][KEYS + 1], weight[KEYS + 1][KEYS + 1];
static int frequency[KEYS];

static uint64_t seed = 14;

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

static void fill_tables(void) {
  for (int i = KEYS - 1; i >= 0; i--)
    for (int j = i + 1; j <= KEYS; j++) {
      weight[i][j] = weight[i][j - 1] + frequency[j - 1];
      cost[i][j] = INT32_MAX;
      for (int root = i; root < j; root++) {
        int total = cost[i][root] + cost[root + 1][j] + weight[i][j];
        cost[i][j] = total < cost[i][j] ? total : cost[i][j];
      }
    }
}

int main(void) {
  for (int i = 0; i < KEYS; i++)
    frequency[i] = 1 + (int)(random_bits() % 1000);
  fill_tables();
  printf("%016" PRIx64 "\n", checksum(cost, sizeof cost));
  return 0;
}
