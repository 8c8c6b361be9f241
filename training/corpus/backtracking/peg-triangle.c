// Counts the solutions of triangular peg solitaire, copying the board at each jump.
#include "../support.h"
enum { ROUNDS = 1 };
typedef struct { char peg[15]; } Board;
static struct { int from, over, to; } jump[36];
static int cell(int y, int x) { return y < 5 && x >= 0 && x <= y ? y * (y + 1) / 2 + x : -1; }
static int solve(Board b, int pegs) {
  int count = pegs == 1;
  for (int j = 0; j < 36; j++)
    if (b.peg[jump[j].from] && b.peg[jump[j].over] && !b.peg[jump[j].to]) {
      Board next = b;
      next.peg[jump[j].from] = next.peg[jump[j].over] = 0;
      next.peg[jump[j].to] = 1;
      count += solve(next, pegs - 1);
    }
  return count;
}
int main(void) {
  for (int i = 0, n = 0; i < 25 * 9; i++) {
    int y = i / 45, x = i / 9 % 5, dy = i / 3 % 3 - 1, dx = i % 3 - 1, to = cell(y + 2 * dy, x + 2 * dx);
    if (dy == -dx || cell(y, x) < 0 || to < 0) continue;
    jump[n].from = cell(y, x); jump[n].over = cell(y + dy, x + dx); jump[n++].to = to;
  }
  for (int r = 0; r < ROUNDS; r++) {
    Board b;
    for (int i = 0; i < 15; i++) b.peg[i] = i > opaque(2);
    b.peg[r % 2] = 1;
    report(solve(b, 13));
  }
}
