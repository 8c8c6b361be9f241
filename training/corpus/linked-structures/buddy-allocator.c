// A buddy allocator that records the largest free block under each node.
#include "../support.h"
enum { SIZE = 8192, LIVE = 500, ROUNDS = 110000 };
static int largest[2 * SIZE], held[LIVE];
static int span(int n) { return SIZE >> (31 - __builtin_clz(n)); }
static void set(int n, int value) {
  largest[n] = value;
  for (int size = span(n); n /= 2; size *= 2) {
    int a = largest[2 * n], b = largest[2 * n + 1];
    largest[n] = a == size && b == size ? 2 * size : a > b ? a : b;
  }
}
static int take(int size) {
  if (largest[1] < size) return 0;
  int n = 1;
  for (int s = SIZE; s > size; s /= 2) n = 2 * n + (largest[2 * n] < size);
  set(n, 0);
  return n;
}
int main(void) {
  for (int n = 1; n < 2 * SIZE; n++) largest[n] = span(n);
  for (int r = 0; r < ROUNDS; r++) {
    int *p = &held[next_random() % LIVE];
    if (*p) set(*p, span(*p));
    *p = take(1 << next_random() % 6);
  }
  report_bytes(held, sizeof held);
}
