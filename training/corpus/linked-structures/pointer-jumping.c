// Ranks the nodes of a shuffled list by doubling every pointer.
#include "../support.h"
enum { N = 16384, ROUNDS = 50 };
static int order[N], next[2][N], rank[2][N];
int main(void) {
  for (int i = 0; i < N; i++) { int j = next_random() % (i + 1); order[i] = order[j]; order[j] = i; }
  uint64_t sum = 0;
  for (int r = 0; r < ROUNDS; r++) {
    for (int i = 0; i < N; i++) { next[0][order[i]] = order[i ? i - 1 : 0]; rank[0][order[i]] = i > r; }
    for (int step = 0; step < 14; step++)
      for (int i = 0, s = step & 1; i < N; i++) {
        rank[!s][i] = rank[s][i] + rank[s][next[s][i]];
        next[!s][i] = next[s][next[s][i]];
      }
    sum += rank[0][r];
  }
  report(sum);
  report_bytes(rank, sizeof rank);
}
