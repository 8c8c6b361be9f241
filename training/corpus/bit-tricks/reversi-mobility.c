// Counts legal Reversi moves by flooding bitboards in eight directions.
#include "../support.h"

enum { N = 3000, ROUNDS = 510 };
static uint64_t board[N][2];

static uint64_t moves(uint64_t own, uint64_t other) {
  static const int shift[4] = {1, 7, 8, 9};
  uint64_t found = 0;
  for (int d = 0; d < 4; d++) {
    int s = shift[d];
    uint64_t inner = s == 8 ? other : other & 0x7e7e7e7e7e7e7e7e;
    uint64_t up = own << s & inner, down = own >> s & inner;
    for (int k = 0; k < 5; k++) up |= up << s & inner, down |= down >> s & inner;
    found |= up << s | down >> s;
  }
  return found & ~(own | other);
}

int main(void) {
  uint64_t total = 0;
  fill_bytes(board, sizeof board, 256);
  for (int t = 0; t < ROUNDS; t++)
    for (int i = 0; i < N; i++) {
      uint64_t own = board[i][0] + t;
      total += __builtin_popcountll(moves(own, board[i][1] & ~own));
    }
  report(total);
}
