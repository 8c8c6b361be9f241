// Counts rulers whose marks are all at different distances.
#include "../support.h"
enum { MARKS = 7, LENGTH = 30, ROUNDS = 4 };
static int extend(int *mark, int n, char *used) {
  if (n == MARKS) return 1;
  int count = 0;
  for (int at = mark[n - 1] + 1; at <= LENGTH - (MARKS - 1 - n); at++) {
    int k = 0;
    while (k < n && !used[at - mark[k]]) used[at - mark[k++]] = 1;
    if (k == n) { mark[n] = at; count += extend(mark, n + 1, used); }
    while (k--) used[at - mark[k]] = 0;
  }
  return count;
}
int main(void) {
  int mark[MARKS] = {0};
  char used[LENGTH + 1] = {0};
  for (int r = 0; r < ROUNDS; r++) report(extend(mark, opaque(1), used));
}
