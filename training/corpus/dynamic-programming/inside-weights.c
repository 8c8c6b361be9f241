// Sums the weights of all parses of every span.
#include "../support.h"

enum { N = 36, S = 5 };
static double rule[S][S][S], in[N][N][S];

static void inside_weights(void) {
  for (int len = 1; len < N; len++)
    for (int i = 0; i < N - len; i++)
      for (int a = 0; a < S; a++) {
        double s = 0;
        for (int k = i; k < i + len; k++)
          for (int b = 0; b < S; b++)
            for (int c = 0; c < S; c++)
              s += rule[a][b][c] * in[i][k][b] * in[k + 1][i + len][c];
        in[i][i + len][a] = s / 64;
      }
}

int main(void) {
  fill_doubles(rule, S * S * S);
  fill_doubles(in, N * N * S);
  for (int round = 0; round < opaque(7); round++) {
    inside_weights();
  }
  report_bytes(in, sizeof in);
  return 0;
}
