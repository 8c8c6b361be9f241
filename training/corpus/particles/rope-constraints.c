// Relaxes the link lengths of many ropes towards their rest length.
#include "../support.h"

enum { ROPES = 128, LINKS = 60, ROUNDS = 80 };
static double x[ROPES][LINKS], y[ROPES][LINKS];

int main(void) {
  fill_doubles(x, ROPES * LINKS);
  fill_doubles(y, ROPES * LINKS);
  for (int t = 0; t < ROUNDS; t++)
    for (int r = 0; r < ROPES; r++)
      for (int k = 1; k < LINKS; k++) {
        double dx = x[r][k] - x[r][k - 1], dy = y[r][k] - y[r][k - 1];
        double stretch = 0.01 / (dx * dx + dy * dy + 0.01) - 0.5;
        x[r][k - 1] -= dx * stretch, y[r][k - 1] -= dy * stretch;
        x[r][k] += dx * stretch, y[r][k] += dy * stretch;
      }
  report_bytes(x, sizeof x);
}
