// The nearest stored byte vector to each query, by Manhattan distance.
#include "../support.h"

enum { N = 600, D = 100, ROUNDS = 770 };
static uint8_t stored[N][D], query[ROUNDS][D];

static int distance(const uint8_t *a, const uint8_t *b, int d) {
  int sum = 0;
  for (int i = 0; i < d; i++) sum += a[i] > b[i] ? a[i] - b[i] : b[i] - a[i];
  return sum;
}

int main(void) {
  static int nearest[ROUNDS];
  int d = opaque(D);
  fill_bytes(stored, sizeof stored, 256);
  fill_bytes(query, sizeof query, 256);
  for (int q = 0; q < ROUNDS; q++)
    for (int i = 0, best = 1 << 30; i < N; i++) {
      int far = distance(query[q], stored[i], d);
      if (far < best) best = far, nearest[q] = i;
    }
  report_bytes(nearest, sizeof nearest);
}
