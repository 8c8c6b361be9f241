// Partition numbers modulo a prime by Euler's pentagonal recurrence.
#include "../support.h"

enum { P = 1000000007, ROUNDS = 30000 };
static int64_t partitions[ROUNDS];

int main(void) {
  partitions[0] = 1;
  for (int n = 1; n < ROUNDS; n++) {
    int64_t sum = 0;
    for (int k = 1, gap = 1; gap <= n; gap += 3 * k + 1, k++) {
      int64_t pair = partitions[n - gap] + (gap + k <= n ? partitions[n - gap - k] : 0);
      sum += k & 1 ? pair : -pair;
    }
    partitions[n] = (sum % P + P) % P;
  }
  report_bytes(partitions, sizeof partitions);
}
