// Radix sort, least significant byte first.
#include "../support.h"
enum { N = 20000, ROUNDS = 45 };
static uint32_t a[N], b[N];
static void pass(const uint32_t *in, uint32_t *out, int shift) {
  int start[257] = {0};
  for (int i = 0; i < N; i++) start[(in[i] >> shift & 255) + 1]++;
  for (int d = 0; d < 256; d++) start[d + 1] += start[d];
  for (int i = 0; i < N; i++) out[start[in[i] >> shift & 255]++] = in[i];
}
int main(void) {
  fill_ints(a, N, 1u << 31);
  for (int r = 0; r < ROUNDS; r++) {
    for (int i = 0; i < N; i++) a[i] = a[i] * 2654435761u + i;
    for (int shift = 0; shift < 32; shift += 16) { pass(a, b, shift); pass(b, a, shift + 8); }
  }
  report_bytes(a, sizeof a);
}
