// Metropolis sweeps over a lattice of spins.
#include "../support.h"

enum { N = 64, ROUNDS = 400 };
static int8_t spin[N][N];

static uint32_t draw(uint64_t *state) {
  *state ^= *state << 13, *state ^= *state >> 7, *state ^= *state << 17;
  return *state >> 32;
}

int main(void) {
  static const uint32_t accept[3] = {0xffffffff, 0x30000000, 0x09000000};
  uint64_t state = next_random() | 1;
  for (int i = 0; i < N * N; i++) spin[i / N][i % N] = draw(&state) & 1 ? 1 : -1;
  for (int t = 0; t < ROUNDS; t++)
    for (unsigned y = 0; y < N; y++)
      for (unsigned x = 0; x < N; x++) {
        int field = spin[(y - 1) % N][x] + spin[(y + 1) % N][x] +
                    spin[y][(x - 1) % N] + spin[y][(x + 1) % N];
        int cost = spin[y][x] * field / 2;
        if (cost < 0 || draw(&state) < accept[cost]) spin[y][x] = -spin[y][x];
      }
  report_bytes(spin, sizeof spin);
}
