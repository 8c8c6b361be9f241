// A multiply-rotate hash with four independent lanes.
#include "../support.h"
enum { N = 4096, ROUNDS = 2500 };
static uint64_t mix(uint64_t h, uint64_t v) {
  h += v * 0xc2b2ae3d27d4eb4f;
  return (h << 31 | h >> 33) * 0x9e3779b185ebca87;
}
uint64_t hash(const uint64_t *p, size_t n, uint64_t seed) {
  uint64_t lane[4] = {seed, seed + 1, seed + 2, seed + 3};
  for (size_t i = 0; i + 4 <= n; i += 4)
    for (int k = 0; k < 4; k++) lane[k] = mix(lane[k], p[i + k]);
  return mix(mix(lane[0], lane[1]), mix(lane[2], lane[3]));
}
int main(void) {
  static uint64_t data[N];
  fill_bytes(data, sizeof data, 256);
  uint64_t h = 1;
  for (int r = 0; r < ROUNDS; r++) h = hash(data, opaque(N), h);
  report(h);
}
