// A byte matrix that keeps two of every four weights, times a vector.
#include "../support.h"

enum { ROWS = 256, GROUPS = 128, ROUNDS = 150 };
static int8_t kept[ROWS][GROUPS][2], x[4 * GROUPS];
static uint8_t where[ROWS][GROUPS];
static int y[ROWS];

int main(void) {
  fill_bytes(kept, sizeof kept, 256);
  fill_bytes(where, sizeof where, 16);
  for (int t = 0; t < ROUNDS; t++) {
    fill_bytes(x, sizeof x, 256);
    for (int i = 0; i < ROWS; i++) {
      int sum = 0;
      for (int g = 0; g < GROUPS; g++)
        for (int k = 0; k < 2; k++) sum += kept[i][g][k] * x[4 * g + (where[i][g] >> 2 * k & 3)];
      y[i] ^= sum;
    }
  }
  report_bytes(y, sizeof y);
}
