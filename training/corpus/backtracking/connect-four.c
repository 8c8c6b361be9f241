// Alpha-beta search of connect four on bitboards.
#include "../support.h"
enum { DEPTH = 8, ROUNDS = 12 };
static int runs(uint64_t b, int length) {
  static const int step[4] = {1, 6, 7, 8};
  int count = 0;
  for (int d = 0; d < 4; d++) {
    uint64_t m = b;
    for (int k = 1; k < length; k++) m &= b >> k * step[d];
    count += __builtin_popcountll(m);
  }
  return count;
}
static int search(uint64_t mine, uint64_t theirs, int depth, int alpha, int beta) {
  if (runs(theirs, 4)) return -1000 - depth;
  if (!depth) return runs(mine, 2) - runs(theirs, 2) + 4 * (runs(mine, 3) - runs(theirs, 3));
  for (int c = 0; c < 7 && alpha < beta; c++) {
    uint64_t move = ((mine | theirs) + (1ull << 7 * c)) & 63ull << 7 * c;
    if (!move) continue;
    int s = -search(theirs, mine | move, depth - 1, -beta, -alpha);
    if (s > alpha) alpha = s;
  }
  return alpha;
}
int main(void) {
  for (int r = 0; r < ROUNDS; r++) report(search(0, 1ull << 7 * opaque(r % 7), DEPTH, -9999, 9999));
}
