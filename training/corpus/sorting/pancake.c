// Sorts by reversing prefixes.
#include "../support.h"
enum { N = 3500 };
static void flip(short *a, int last) {
  for (int i = 0; i < last; i++, last--) { short t = a[i]; a[i] = a[last]; a[last] = t; }
}
int main(void) {
  static short a[N];
  for (int i = 0; i < N; i++) a[i] = next_random() % 30000;
  for (int n = opaque(N); n > 1; n--) {
    int top = 0;
    for (int i = 1; i < n; i++)
      if (a[i] > a[top]) top = i;
    flip(a, top);
    flip(a, n - 1);
  }
  report_bytes(a, sizeof a);
}
