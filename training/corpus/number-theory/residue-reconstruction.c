// Garner's mixed-radix step on batches of residues, with tabulated multipliers.
#include "../support.h"

enum { K = 8, N = 1000, ROUNDS = 500 };
static const uint32_t prime[K] = {32749, 32719, 32717, 32713, 32707, 32693, 32687, 32653};
static uint32_t residue[K][N], inverse[K][K];

int main(void) {
  for (int i = 0; i < K; i++)
    for (int j = 0; j < i; j++) {
      uint32_t multiple = 1;
      while (multiple % (prime[j] - prime[i])) multiple += prime[i];
      inverse[i][j] = multiple / (prime[j] - prime[i]);
    }
  fill_ints(residue, K * N, 32653);
  for (int t = 0; t < ROUNDS; t++)
    for (int n = 0; n < N; n++)
      for (int i = 1; i < K; i++)
        for (int j = 0; j < i; j++)
          residue[i][n] = (residue[i][n] + 2 * prime[i] - residue[j][n]) * inverse[i][j] % prime[i];
  report_bytes(residue, sizeof residue);
}
