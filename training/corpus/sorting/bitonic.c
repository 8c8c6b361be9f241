// Bitonic sorting network.
#include "../support.h"
enum { SIZE = 4096, ROUNDS = 20 };
static int a[SIZE];
int main(void) {
  for (int r = 0; r < ROUNDS; r++) {
    fill_ints(a, SIZE, 1000000);
    for (int k = 2; k <= SIZE; k *= 2)
      for (int j = k / 2; j; j /= 2)
        for (int base = 0; base < SIZE; base += 2 * j)
          for (int i = base; i < base + j; i++) {
            int x = a[i], y = a[i + j], lo = x < y ? x : y, hi = x < y ? y : x;
            a[i] = base & k ? hi : lo;
            a[i + j] = base & k ? lo : hi;
          }
    report_bytes(a, sizeof a);
  }
}
