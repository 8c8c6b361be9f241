// Reads fields of an odd width from a packed bit array.
#include "../support.h"

enum { N = 20000, ROUNDS = 300 };

static uint32_t field(const uint32_t *packed, size_t index, int width) {
  size_t bit = index * width;
  uint64_t pair = packed[bit / 32] | (uint64_t)packed[bit / 32 + 1] << 32;
  return pair >> bit % 32 & ((1u << width) - 1);
}

int main(void) {
  uint32_t *packed = allocate(4 * N), *out = allocate(4 * N);
  fill_bytes(packed, 4 * N, 256);
  for (int t = 0; t < ROUNDS; t++)
    for (size_t i = 0; i < N; i++) out[i] += field(packed, i, 3 + t % 19);
  report_bytes(out, 4 * N);
}
