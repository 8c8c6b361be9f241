// Pearson's correlation between the daily returns of every two stocks.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DAYS 1000
#define STOCKS 620

static uint64_t seed = 10;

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

static void standardise(int days, int stocks, double x[days][stocks]) {
  for (int s = 0; s < stocks; s++) {
    double mean = 0, variance = 0;
    for (int t = 0; t < days; t++)
      mean += x[t][s];
    mean /= days;
    for (int t = 0; t < days; t++)
      variance += (x[t][s] - mean) * (x[t][s] - mean);
    double deviation = sqrt(variance / (days - 1));
    for (int t = 0; t < days; t++)
      x[t][s] = (x[t][s] - mean) / deviation;
  }
}

static void correlate(int days, int stocks, double z[days][stocks], double r[stocks][stocks]) {
  for (int a = 0; a < stocks; a++)
    for (int b = 0; b <= a; b++) {
      double sum = 0;
      for (int t = 0; t < days; t++)
        sum += z[t][a] * z[t][b];
      r[a][b] = sum / (days - 1);
      r[b][a] = r[a][b];
    }
}

int main(void) {
  int days = DAYS, stocks = STOCKS;
  double(*returns)[stocks] = allocate(sizeof(double[days][stocks]));
  double(*r)[stocks] = allocate(sizeof(double[stocks][stocks]));
  for (int t = 0; t < days; t++) {
    double market = uniform() - 0.5;
    for (int s = 0; s < stocks; s++)
      returns[t][s] = 0.01 * (market * (s % 7) / 3 + uniform() - 0.5);
  }
  standardise(days, stocks, returns);
  correlate(days, stocks, returns, r);
  printf("%016" PRIx64 "\n", checksum(r, sizeof(double[stocks][stocks])));
  free(returns), free(r);
  return 0;
}
