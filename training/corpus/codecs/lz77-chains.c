// Finds the longest earlier matches through hash chains.
#include "../support.h"
enum { N = 200000 };
static unsigned char text[N + 32];
static int head[4096], previous[N];
int main(void) {
  fill_bytes(text, N, 8);
  uint64_t h = 0;
  for (int i = 1, covered = 0; i < N; i++) {
    int key = (text[i] << 6 ^ text[i + 1] << 3 ^ text[i + 2]) & 4095, best = 1, offset = 0;
    previous[i] = head[key];
    head[key] = i;
    if (i < covered) continue;
    for (int p = previous[i], tries = 24; p && tries--; p = previous[p]) {
      int length = 0;
      while (length < 32 && text[p + length] == text[i + length]) length++;
      if (length > best) { best = length; offset = i - p; }
    }
    covered = i + best;
    h = h * 31 + offset * 32 + best;
  }
  report(h);
}
