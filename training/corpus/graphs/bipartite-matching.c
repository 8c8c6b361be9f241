// Maximum matching by augmenting paths.
#include "../support.h"
enum { N = 1200, DEGREE = 4, ROUNDS = 10 };
static int likes[N][DEGREE], partner[N], seen[N], stamp;
static int augment(int v) {
  for (int k = 0; k < DEGREE; k++) {
    int w = likes[v][k];
    if (seen[w] == stamp) continue;
    seen[w] = stamp;
    if (partner[w] < 0 || augment(partner[w])) { partner[w] = v; return 1; }
  }
  return 0;
}
int main(void) {
  for (int r = 0; r < ROUNDS; r++) {
    fill_ints(likes, N * DEGREE, N);
    for (int w = 0; w < N; w++) partner[w] = -1;
    for (int v = 0; v < N; v++) { stamp++; augment(v); }
    report_bytes(partner, sizeof partner);
  }
}
