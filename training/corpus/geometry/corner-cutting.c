// Refines a polyline by Chaikin's corner cutting and measures its length.
#include "../support.h"

double sqrt(double);
enum { START = 20, LEVELS = 9, ROUNDS = 200 };
static double buffer[2][START << LEVELS][2];

int main(void) {
  double length = 0;
  for (int t = 0; t < ROUNDS; t++) {
    int n = START;
    fill_doubles(buffer[0], 2 * START);
    for (int level = 0; level < LEVELS; level++, n = 2 * n - 2) {
      double (*from)[2] = buffer[level & 1], (*to)[2] = buffer[~level & 1];
      for (int i = 0; i + 1 < n; i++)
        for (int k = 0; k < 2; k++) {
          to[2 * i][k] = 0.75 * from[i][k] + 0.25 * from[i + 1][k];
          to[2 * i + 1][k] = 0.25 * from[i][k] + 0.75 * from[i + 1][k];
        }
    }
    double (*p)[2] = buffer[LEVELS & 1];
    for (int i = 1; i < n; i++) {
      double dx = p[i][0] - p[i - 1][0], dy = p[i][1] - p[i - 1][1];
      length += sqrt(dx * dx + dy * dy);
    }
  }
  report_double(length);
}
