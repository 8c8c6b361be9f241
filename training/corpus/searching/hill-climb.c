// Climbs from each cell of a grid to a local peak.
#include "../support.h"
enum { N = 400 };
int main(void) {
  int n = opaque(N), *height = allocate(n * n * sizeof(int));
  fill_ints(height, n * n, 10000);
  uint64_t sum = 0;
  for (int start = 0; start < n * n; start++) {
    int at, best = start;
    do {
      at = best;
      for (int y = at / n - 1; y <= at / n + 1; y++)
        for (int x = at % n - 1; x <= at % n + 1; x++)
          if (y >= 0 && y < n && x >= 0 && x < n && height[y * n + x] > height[best]) best = y * n + x;
    } while (best != at);
    sum += at;
  }
  report(sum);
}
