// Pulls a sheet of prototypes towards samples, most strongly near a chosen cell.
#include "../support.h"

enum { SIDE = 24, D = 20, ROUNDS = 5700 };
static float map[SIDE][SIDE][D];

static void pull(const float *sample, int row, int col) {
  for (int i = 0; i < SIDE; i++)
    for (int j = 0; j < SIDE; j++) {
      float rate = 0.3f / (1 + (i - row) * (i - row) + (j - col) * (j - col));
      for (int d = 0; d < D; d++) map[i][j][d] += rate * (sample[d] - map[i][j][d]);
    }
}

int main(void) {
  float sample[D];
  for (int t = 0; t < ROUNDS; t++) {
    fill_floats(sample, D);
    pull(sample, (sample[0] - 0.5f) * SIDE, (sample[1] - 0.5f) * SIDE);
  }
  report_bytes(map, sizeof map);
}
