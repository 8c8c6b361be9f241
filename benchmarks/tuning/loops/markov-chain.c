// The many-step transition matrix of a Markov chain, by repeated squaring.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define STATES 900
#define SQUARINGS 3

static double P[STATES][STATES], Q[STATES][STATES];

static uint64_t seed = 1;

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

static void square(void) {
  for (int i = 0; i < STATES; i++) {
    for (int j = 0; j < STATES; j++)
      Q[i][j] = 0;
    for (int k = 0; k < STATES; k++)
      for (int j = 0; j < STATES; j++)
        Q[i][j] += P[i][k] * P[k][j];
  }
  for (int i = 0; i < STATES; i++)
    for (int j = 0; j < STATES; j++)
      P[i][j] = Q[i][j];
}

int main(void) {
  for (int i = 0; i < STATES; i++) {
    double total = 0;
    for (int j = 0; j < STATES; j++) {
      P[i][j] = uniform() + (i == j ? STATES : 0);
      total += P[i][j];
    }
    for (int j = 0; j < STATES; j++)
      P[i][j] /= total;
  }
  for (int s = 0; s < SQUARINGS; s++)
    square();
  printf("%016" PRIx64 "\n", checksum(P, sizeof P));
  return 0;
}
