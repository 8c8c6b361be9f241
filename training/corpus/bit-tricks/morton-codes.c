// Interleaves three coordinates into Morton codes by magic masks.
#include "../support.h"

enum { N = 10000, ROUNDS = 500 };
static uint32_t at[N][3], code[N];

static uint32_t spread(uint32_t v) {
  v = (v | v << 16) & 0x030000ff;
  v = (v | v << 8) & 0x0300f00f;
  v = (v | v << 4) & 0x030c30c3;
  return (v | v << 2) & 0x09249249;
}

int main(void) {
  fill_ints(at, 3 * N, 1024);
  for (int t = 0; t < ROUNDS; t++)
    for (int i = 0; i < N; i++)
      for (int k = 0; k < 3; k++) code[i] += spread((at[i][k] + t) & 1023) << k;
  report_bytes(code, sizeof code);
}
