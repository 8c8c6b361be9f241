// Cheney's collector copies objects of several sizes between two spaces.
#include "../support.h"
enum { OBJECTS = 5000, ROUNDS = 90 };
static int space[2][OBJECTS * 8], address[OBJECTS], top;
static int forward(int *from, int *to, int at) {
  if (from[at] < 0) return ~from[at];
  int moved = top;
  for (int i = 0; i <= from[at]; i++) to[top++] = from[at + i];
  from[at] = ~moved;
  return moved;
}
int main(void) {
  for (int i = 0; i < OBJECTS; i++) { address[i] = top; top += 1 + (space[0][top] = 1 + next_random() % 6); }
  for (int i = 0; i < OBJECTS; i++)
    for (int f = 1; f <= space[0][address[i]]; f++) space[0][address[i] + f] = address[next_random()
      % OBJECTS];
  for (int r = 0; r < ROUNDS; r++) {
    int *from = space[r & 1], *to = space[~r & 1];
    top = 0;
    forward(from, to, 0);
    for (int scan = 0; scan < top; scan += to[scan] + 1)
      for (int f = 1; f <= to[scan]; f++) to[scan + f] = forward(from, to, to[scan + f]);
  }
  report_bytes(space, sizeof space);
}
