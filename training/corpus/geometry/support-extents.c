// The extent of a point set along many directions.
#include "../support.h"

enum { DIRECTIONS = 26, ROUNDS = 60 };

void extents(int n, double (*p)[3], double (*axis)[3], double *low, double *high) {
  for (int d = 0; d < DIRECTIONS; d++)
    for (int i = 0; i < n; i++) {
      double along = p[i][0] * axis[d][0] + p[i][1] * axis[d][1] + p[i][2] * axis[d][2];
      low[d] = along < low[d] ? along : low[d];
      high[d] = along > high[d] ? along : high[d];
    }
}

int main(void) {
  int n = opaque(4000);
  double (*p)[3] = allocate(24 * n), axis[DIRECTIONS][3], range[2][DIRECTIONS];
  fill_doubles(p, 3 * n);
  fill_doubles(range, 2 * DIRECTIONS);
  for (int t = 0; t < ROUNDS; t++) {
    fill_doubles(axis, 3 * DIRECTIONS);
    extents(n, p, axis, range[0], range[1]);
  }
  report_bytes(range, sizeof range);
}
