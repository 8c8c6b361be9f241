// Prices an average-rate option over simulated price paths.
#include "../support.h"

enum { PATHS = 1024, STEPS = 64, ROUNDS = 91 };
static uint32_t seed[PATHS];
static float payoff[PATHS];

int main(void) {
  fill_bytes(seed, sizeof seed, 256);
  for (int t = 0; t < ROUNDS; t++)
    for (int p = 0; p < PATHS; p++) {
      float price = 100, sum = 0;
      for (int s = 0; s < STEPS; s++) {
        seed[p] = seed[p] * 1664525 + 1013904223;
        price *= 1.0005f + 0.04f * ((seed[p] >> 8) / 16777216.0f - 0.5f);
        sum += price;
      }
      if (sum > 100 * STEPS) payoff[p] += sum / STEPS - 100;
    }
  report_bytes(payoff, sizeof payoff);
}
