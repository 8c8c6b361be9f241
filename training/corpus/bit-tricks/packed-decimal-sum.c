// Adds columns of binary-coded decimals, fifteen digits to a word.
#include "../support.h"

enum { ROWS = 200, COLS = 128, ROUNDS = 130 };
static uint64_t amount[ROWS][COLS], total[COLS];

static uint64_t add(uint64_t a, uint64_t b) {
  uint64_t biased = a + 0x0666666666666666, sum = biased + b;
  uint64_t uncarried = ~(sum ^ biased ^ b) & 0x1111111111111110;
  return (sum - (uncarried >> 2 | uncarried >> 3)) & 0x0fffffffffffffff;
}

int main(void) {
  fill_bytes(amount, sizeof amount, 256);
  for (int t = 0; t < ROUNDS; t++)
    for (int c = 0; c < COLS; c++)
      for (int r = 0; r < ROWS; r++) total[c] = add(total[c], amount[r][c] & 0x0777777777777777);
  report_bytes(total, sizeof total);
}
