// The elimination tree of a sparse pattern and the column counts of its factor.
#include "../support.h"

enum { N = 2000, PER = 3, ROUNDS = 30 };
static int back[N][PER], parent[N], mark[N], count[N];

int main(void) {
  fill_ints(back, N * PER, 90);
  for (int t = 0; t < ROUNDS; t++)
    for (int i = 0; i < N; i++) {
      parent[i] = -1;
      mark[i] = i;
      for (int k = 0; k < PER; k++)
        for (int j = i - back[i][k]; j >= 0 && mark[j] != i; j = parent[j]) {
          if (parent[j] < 0) parent[j] = i;
          count[j]++;
          mark[j] = i;
        }
    }
  report_bytes(parent, sizeof parent);
  report_bytes(count, sizeof count);
}
