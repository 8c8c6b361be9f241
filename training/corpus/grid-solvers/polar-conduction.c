// Heat conduction on a ring, periodic in the angle.
#include "../support.h"

enum { R = 150, A = 360, ROUNDS = 40 };
static double heat[R][A], change[R][A];

int main(void) {
  fill_doubles(heat, R * A);
  for (int t = 0; t < ROUNDS; t++) {
    for (int a = 0; a < A; a++)
      for (int r = 1; r < R - 1; r++)
        change[r][a] = ((r + 0.5) * heat[r + 1][a] + (r - 0.5) * heat[r - 1][a]) / r - 2 * heat[r][a] +
                       (heat[r][(a + 1) % A] + heat[r][(a + A - 1) % A] - 2 * heat[r][a]) / (r * r);
    for (int r = 1; r < R - 1; r++)
      for (int a = 0; a < A; a++) heat[r][a] += 0.2 * change[r][a];
  }
  report_bytes(heat, sizeof heat);
}
