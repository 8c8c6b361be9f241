// Approximate matching with bit masks and up to three errors.
#include "../support.h"
enum { N = 50000, M = 10, ERRORS = 3, ROUNDS = 55 };
static char text[N];
int main(void) {
  fill_text(text, N);
  uint64_t hits = 0;
  for (int r = 0; r < ROUNDS; r++) {
    uint32_t mask[128] = {0}, state[ERRORS + 1] = {0};
    for (int i = 0; i < M; i++) mask[(int)text[r * 7 + i]] |= 1u << i;
    for (int i = 0; i < N; i++) {
      uint32_t old = state[0], m = mask[(int)text[i]];
      state[0] = (old << 1 | 1) & m;
      for (int e = 1; e <= ERRORS; e++) {
        uint32_t next = (state[e] << 1 & m) | old | (old | state[e - 1]) << 1 | 1;
        old = state[e];
        state[e] = next;
      }
      hits += state[ERRORS] >> (M - 1) & 1;
    }
  }
  report(hits);
}
