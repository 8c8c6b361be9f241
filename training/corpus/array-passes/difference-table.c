// Newton's divided differences for a batch of sampled curves.
#include "../support.h"

enum { POINTS = 24, CURVES = 500, ROUNDS = 40 };
static double sample[POINTS][CURVES], table[POINTS][CURVES];

int main(void) {
  fill_doubles(sample, POINTS * CURVES);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < POINTS; i++)
      for (int c = 0; c < CURVES; c++) table[i][c] += sample[i][c];
    for (int c = 0; c < CURVES; c++)
      for (int order = 1; order < POINTS; order++)
        for (int i = POINTS - 1; i >= order; i--)
          table[i][c] = (table[i][c] - table[i - 1][c]) / (3 * order);
  }
  report_bytes(table, sizeof table);
}
