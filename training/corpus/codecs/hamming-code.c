// Corrects single-bit errors in 31-bit Hamming code words.
#include "../support.h"
enum { N = 5000, ROUNDS = 650 };
static uint32_t word[N];
static uint32_t correct(uint32_t w) {
  unsigned syndrome = 0;
  for (unsigned position = 1; position < 32; position++)
    if (w >> position & 1) syndrome ^= position;
  return syndrome ? w ^ 1u << syndrome : w;
}
int main(void) {
  fill_bytes(word, sizeof word, 256);
  for (int r = 0, n = opaque(N); r < ROUNDS; r++)
    for (int i = 0; i < n; i++) word[i] = correct(word[i] * 5 + r);
  report_bytes(word, sizeof word);
}
