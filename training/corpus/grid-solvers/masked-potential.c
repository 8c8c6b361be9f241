// Fixed-point relaxation of a potential around electrodes, column by column.
#include "../support.h"

enum { N = 512, ROUNDS = 8 };
static int volts[N][N];
static uint8_t material[N][N];

int main(void) {
  fill_ints(volts, N * N, 1 << 20);
  fill_bytes(material, N * N, 50);
  for (int t = 0; t < ROUNDS; t++)
    for (int x = 1; x < N - 1; x++)
      for (int y = 1; y < N - 1; y++)
        if (material[y][x])
          volts[y][x] = (volts[y - 1][x] + volts[y + 1][x] + volts[y][x - 1] + volts[y][x + 1] + 2) >> 2;
  report_bytes(volts, sizeof volts);
}
