// Counts overlapping grains with integer coordinates and sums their overlap.
#include "../support.h"

enum { N = 1200, ROUNDS = 4 };
static int x[N], y[N], radius[N], contacts[N], overlap[N];

int main(void) {
  fill_ints(radius, N, 300);
  for (int t = 0; t < ROUNDS; t++) {
    fill_ints(x, N, 10000);
    fill_ints(y, N, 10000);
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) {
        int dx = x[i] - x[j], dy = y[i] - y[j], reach = radius[i] + radius[j];
        int depth = reach * reach - dx * dx - dy * dy;
        if (i != j && depth > 0) contacts[i]++, overlap[i] += depth >> 8;
      }
  }
  report_bytes(contacts, sizeof contacts);
  report_bytes(overlap, sizeof overlap);
}
