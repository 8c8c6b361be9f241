// Full minimax of noughts and crosses.
#include "../support.h"
enum { ROUNDS = 2 };
static const int lines[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8},
                                {2, 4, 6}};
static int won(const int *board, int side) {
  for (int l = 0; l < 8; l++)
    if (board[lines[l][0]] + board[lines[l][1]] + board[lines[l][2]] == 3 * side) return 1;
  return 0;
}
static int score(int *board, int side, uint64_t *nodes) {
  ++*nodes;
  if (won(board, -side)) return -1;
  int best = -2;
  for (int i = 0; i < 9; i++)
    if (!board[i]) {
      board[i] = side;
      int s = -score(board, -side, nodes);
      board[i] = 0;
      if (s > best) best = s;
    }
  return best == -2 ? 0 : best;
}
int main(void) {
  int board[9] = {0};
  uint64_t nodes = 0;
  for (int r = 0; r < ROUNDS; r++) report(score(board, opaque(1), &nodes));
  report(nodes);
}
