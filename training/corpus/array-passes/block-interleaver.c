// Writes bytes by rows, reads them by columns, and mixes in the mirrored stream.
#include "../support.h"

enum { ROWS = 204, COLS = 512, ROUNDS = 180 };
static uint8_t stream[ROWS * COLS], spread[ROWS * COLS];

int main(void) {
  fill_bytes(stream, sizeof stream, 256);
  for (int t = 0; t < ROUNDS; t++) {
    for (int r = 0; r < ROWS; r++)
      for (int c = 0; c < COLS; c++) spread[c * ROWS + r] = stream[r * COLS + c];
    for (int i = 0; i < ROWS * COLS; i++) stream[i] = spread[i] + (spread[ROWS * COLS - 1 - i] >> 1);
  }
  report_bytes(stream, sizeof stream);
}
