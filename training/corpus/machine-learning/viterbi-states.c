// The cheapest state sequence of a dense Markov model, with back pointers.
#include "../support.h"

enum { S = 70, ROUNDS = 1500 };
static int move[S][S], cost[ROUNDS][S];
static uint8_t back[ROUNDS][S];

int main(void) {
  fill_ints(move, S * S, 1000);
  for (int t = 1; t < ROUNDS; t++)
    for (int j = 0; j < S; j++) {
      int best = 1 << 30;
      for (int i = 0; i < S; i++)
        if (cost[t - 1][i] + move[i][j] < best) best = cost[t - 1][i] + move[i][j], back[t][j] = i;
      cost[t][j] = best + (t * j) % 97;
    }
  report_bytes(back, sizeof back);
  report_bytes(cost[ROUNDS - 1], sizeof cost[0]);
}
