// Rehashes keys by xoring one table entry for each byte.
#include "../support.h"
enum { N = 3000, ROUNDS = 900 };
static uint64_t table[8][256], key[N];
int main(void) {
  fill_bytes(table, sizeof table, 256);
  fill_bytes(key, sizeof key, 256);
  for (int r = 0; r < ROUNDS; r++)
    for (int i = 0; i < N; i++) {
      uint64_t h = 0;
      for (int b = 0; b < 8; b++) h ^= table[b][key[i] >> 8 * b & 255];
      key[i] = h;
    }
  report_bytes(key, sizeof key);
}
