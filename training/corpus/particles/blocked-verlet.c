// Verlet steps in an anharmonic trap, with particles stored in blocks of eight.
#include "../support.h"

enum { BLOCKS = 300, ROUNDS = 4900 };
static struct { float now[3][8], before[3][8]; } block[BLOCKS];

int main(void) {
  fill_floats(block, BLOCKS * 48);
  for (int t = 0; t < ROUNDS; t++)
    for (int b = 0; b < BLOCKS; b++)
      for (int lane = 0; lane < 8; lane++) {
        float r2 = 0;
        for (int k = 0; k < 3; k++) r2 += block[b].now[k][lane] * block[b].now[k][lane];
        for (int k = 0; k < 3; k++) {
          float at = block[b].now[k][lane];
          block[b].now[k][lane] = (2 - 0.001f * r2) * at - block[b].before[k][lane];
          block[b].before[k][lane] = at;
        }
      }
  report_bytes(block, sizeof block);
}
