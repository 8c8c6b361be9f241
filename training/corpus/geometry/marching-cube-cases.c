// Counts the corner patterns of a volume's cells at several levels.
#include "../support.h"

enum { N = 44, ROUNDS = 30 };
static float field[N][N][N];
static int cases[256];

int main(void) {
  fill_floats(field, N * N * N);
  for (int t = 0; t < ROUNDS; t++) {
    float level = 0.7f + 0.6f * t / ROUNDS;
    for (int x = 0; x < N - 1; x++)
      for (int y = 0; y < N - 1; y++)
        for (int z = 0; z < N - 1; z++) {
          int pattern = 0;
          for (int c = 0; c < 8; c++) pattern |= (field[z + c / 4][y + c / 2 % 2][x + c % 2] > level) << c;
          cases[pattern]++;
        }
  }
  report_bytes(cases, sizeof cases);
}
