// Counts the ways to write each number as a sum of more and more squares.
#include "../support.h"

enum { N = 12000, ROUNDS = 40 };
static uint64_t ways[N], next[N];

int main(void) {
  ways[0] = 1;
  for (int t = 0; t < ROUNDS; t++) {
    for (int n = 0; n < N; n++) next[n] = ways[n];
    for (int k = 1; k * k < N; k++)
      for (int n = k * k; n < N; n++) next[n] += 2 * ways[n - k * k];
    for (int n = 0; n < N; n++) ways[n] = next[n] % 1000000007;
  }
  report_bytes(ways, sizeof ways);
}
