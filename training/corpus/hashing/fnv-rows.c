// FNV-1a hash of each row of a table.
#include "../support.h"
enum { N = 500, WIDTH = 40, ROUNDS = 1800 };
static unsigned char row[N][WIDTH];
static uint32_t hash[N];
int main(void) {
  fill_bytes(row, sizeof row, 256);
  for (int r = 0; r < ROUNDS; r++)
    for (int i = 0; i < N; i++) {
      hash[i] ^= 2166136261u;
      for (int k = 0; k < WIDTH; k++) hash[i] = (hash[i] ^ row[i][k]) * 16777619u;
    }
  report_bytes(hash, sizeof hash);
}
