// The scaled forward pass of a hidden Markov model.
#include "../support.h"

enum { S = 96, ROUNDS = 1000 };
static double move[S][S], emit[8][S], alpha[ROUNDS + 1][S];

int main(void) {
  fill_doubles(move, S * S);
  fill_doubles(emit, 8 * S);
  fill_doubles(alpha, S);
  for (int t = 1; t <= ROUNDS; t++) {
    int symbol = next_random() % 8;
    double total = 0;
    for (int j = 0; j < S; j++) {
      for (int i = 0; i < S; i++) alpha[t][j] += alpha[t - 1][i] * move[i][j];
      total += alpha[t][j] *= emit[symbol][j];
    }
    for (int j = 0; j < S; j++) alpha[t][j] /= total;
  }
  report_bytes(alpha, sizeof alpha);
}
