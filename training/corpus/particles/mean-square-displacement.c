// The mean square displacement of particles at every lag of a trajectory.
#include "../support.h"

enum { FRAMES = 100, N = 150, LAGS = 40, ROUNDS = 6 };
static double path[FRAMES][N][3], moved[LAGS][3];

int main(void) {
  fill_doubles(path, FRAMES * N * 3);
  for (int t = 0; t < ROUNDS; t++)
    for (int p = 0; p < N; p++)
      for (int lag = 1; lag < LAGS; lag++)
        for (int f = lag; f < FRAMES; f++)
          for (int k = 0; k < 3; k++) {
            double d = path[f][p][k] - path[f - lag][p][k];
            moved[lag][k] += d * d;
          }
  report_bytes(moved, sizeof moved);
}
