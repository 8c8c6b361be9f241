// A count-min sketch with conservative updates.
#include "../support.h"
enum { DEPTH = 5, ROUNDS = 600000 };
static uint32_t counts[DEPTH][2048], salt[DEPTH];
int main(void) {
  fill_ints(salt, DEPTH, 1u << 31);
  for (int r = 0; r < ROUNDS; r++) {
    uint32_t key = next_random() % 9000, least = ~0u, *cell[DEPTH];
    for (int d = 0; d < DEPTH; d++) {
      cell[d] = &counts[d][key * (2 * salt[d] + 1) >> 21];
      if (*cell[d] < least) least = *cell[d];
    }
    for (int d = 0; d < DEPTH; d++) *cell[d] += *cell[d] == least;
  }
  report_bytes(counts, sizeof counts);
}
