// Squares a sparse matrix row by row with a dense accumulator and a list of touched columns.
#include "../support.h"

enum { N = 1500, PER = 10, ROUNDS = 20 };
static int col[N][PER], seen[N], touched[PER * PER];
static double value[N][PER], work[N], norm[N];

int main(void) {
  fill_ints(col, N * PER, N);
  fill_doubles(value, N * PER);
  for (int t = 0, stamp = 1; t < ROUNDS; t++)
    for (int i = 0; i < N; i++, stamp++) {
      int count = 0;
      for (int a = 0; a < PER; a++)
        for (int b = 0; b < PER; b++) {
          int j = col[col[i][a]][b];
          if (seen[j] != stamp) seen[j] = stamp, work[j] = 0, touched[count++] = j;
          work[j] += value[i][a] * value[col[i][a]][b];
        }
      for (int k = 0; k < count; k++) norm[i] += work[touched[k]] * work[touched[k]];
    }
  report_bytes(norm, sizeof norm);
}
