// Sorts many short blocks by insertion.
#include "../support.h"
enum { N = 5000, BLOCK = 64 };
static int a[N][BLOCK];
int main(void) {
  fill_ints(a, N * BLOCK, 100000);
  for (int b = 0; b < N; b++)
    for (int i = 1; i < BLOCK; i++) {
      int v = a[b][i], j = i;
      for (; j > 0 && a[b][j - 1] > v; j--) a[b][j] = a[b][j - 1];
      a[b][j] = v;
    }
  report_bytes(a, sizeof a);
}
