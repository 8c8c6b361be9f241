// In-place radix sort, most significant nibble first.
#include "../support.h"
enum { N = 110000 };
static void sort(uint32_t *a, int n, int shift) {
  if (n < 2 || shift < 0) return;
  int end[16] = {0}, next[16];
  for (int i = 0; i < n; i++) end[a[i] >> shift & 15]++;
  for (int d = 0, sum = 0; d < 16; d++) { next[d] = sum; end[d] = sum += end[d]; }
  for (int d = 0; d < 16; d++)
    while (next[d] < end[d]) {
      uint32_t v = a[next[d]];
      int to = next[v >> shift & 15]++;
      if ((v >> shift & 15) != (unsigned)d) { a[next[d]] = a[to]; a[to] = v; }
    }
  for (int d = 0, lo = 0; d < 16; lo = end[d++]) sort(a + lo, end[d] - lo, shift - 4);
}
int main(void) {
  static uint32_t a[N];
  fill_ints(a, N, 1 << 24);
  sort(a, N, 20);
  report_bytes(a, sizeof a);
}
