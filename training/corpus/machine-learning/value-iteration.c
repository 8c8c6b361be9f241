// Value iteration on a dense Markov decision process.
#include "../support.h"

enum { S = 120, A = 6, ROUNDS = 100 };
static double p[A][S][S], reward[A][S], q[A][S], value[S];

int main(void) {
  fill_doubles(p, A * S * S);
  fill_doubles(reward, A * S);
  for (int t = 0; t < ROUNDS; t++) {
    for (int a = 0; a < A; a++)
      for (int s = 0; s < S; s++) {
        q[a][s] = reward[a][s];
        for (int to = 0; to < S; to++) q[a][s] += 0.9 / S * p[a][s][to] * value[to];
      }
    for (int s = 0; s < S; s++)
      for (int a = 0; a < A; a++)
        if (q[a][s] > value[s]) value[s] = q[a][s];
  }
  report_bytes(value, sizeof value);
}
