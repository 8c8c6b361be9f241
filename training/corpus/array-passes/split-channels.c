// Splits six interleaved channels into planes, then weaves their differences back.
#include "../support.h"

enum { FRAMES = 16000, C = 6, ROUNDS = 230 };
static uint16_t woven[FRAMES * C], plane[C][FRAMES];

int main(void) {
  fill_bytes(woven, sizeof woven, 256);
  for (int t = 0; t < ROUNDS; t++) {
    for (int c = 0; c < C; c++)
      for (int i = 0; i < FRAMES; i++) plane[c][i] = woven[i * C + c];
    for (int i = 1; i < FRAMES; i++)
      for (int c = 0; c < C; c++) woven[i * C + c] = plane[c][i] - plane[c][i - 1];
  }
  report_bytes(woven, sizeof woven);
}
