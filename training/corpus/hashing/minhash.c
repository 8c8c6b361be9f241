// MinHash signatures of sets.
#include "../support.h"
enum { ROUNDS = 4400, ITEMS = 300, HASHES = 96 };
void sign(uint32_t *signature, const uint32_t *items, int n, const uint32_t *a, const uint32_t *b) {
  for (int k = 0; k < HASHES; k++) signature[k] = ~0u;
  for (int i = 0; i < n; i++)
    for (int k = 0; k < HASHES; k++) {
      uint32_t h = items[i] * a[k] + b[k];
      h ^= h >> 15;
      signature[k] = h < signature[k] ? h : signature[k];
    }
}
int main(void) {
  static uint32_t items[ROUNDS + ITEMS], a[HASHES], b[HASHES], signature[HASHES];
  fill_ints(items, ROUNDS + ITEMS, 1u << 31);
  fill_ints(a, HASHES, 1u << 31);
  fill_ints(b, HASHES, 1u << 31);
  uint64_t sum = 0;
  for (int r = 0; r < ROUNDS; r++) {
    sign(signature, items + r, opaque(ITEMS), a, b);
    for (int k = 0; k < HASHES; k++) sum += signature[k];
  }
  report(sum);
}
