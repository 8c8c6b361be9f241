// Gale-Shapley matching in which each proposer scans for the best one left.
#include "../support.h"
enum { N = 200, ROUNDS = 35 };
static int his[N][N], hers[N][N], husband[N];
static int favourite(int man, int below) {
  int best = -1;
  for (int w = 0; w < N; w++) {
    int score = his[man][w] * N + w;
    if (score < below && score > best) best = score;
  }
  return best;
}
int main(void) {
  fill_ints(his, N * N, 10000);
  fill_ints(hers, N * N, 10000);
  for (int r = 0; r < ROUNDS; r++) {
    int last[N];
    for (int i = 0; i < N; i++) { husband[i] = -1; last[i] = 1 << 30; }
    for (int i = 0; i < N; i++)
      for (int man = i; man >= 0;) {
        int w = (last[man] = favourite(man, last[man])) % N, rival = husband[w];
        if (rival < 0 || (hers[w][man] ^ r * 99) > (hers[w][rival] ^ r * 99)) {
          husband[w] = man;
          man = rival;
        }
      }
    report_bytes(husband, sizeof husband);
  }
}
