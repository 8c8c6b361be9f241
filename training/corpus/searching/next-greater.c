// Distance to the next greater element, with a monotonic stack.
#include "../support.h"
enum { N = 30000, ROUNDS = 30 };
void spans(const int *a, int *stack, int *distance, int n, int mask) {
  for (int i = 0, top = 0; i < n; i++) {
    while (top && (a[stack[top - 1]] ^ mask) < (a[i] ^ mask)) {
      int j = stack[--top];
      distance[j] += i - j;
    }
    stack[top++] = i;
  }
}
int main(void) {
  static int a[N], stack[N], distance[N];
  fill_ints(a, N, 4096);
  for (int r = 0; r < ROUNDS; r++) spans(a, stack, distance, opaque(N), r * 397 & 4095);
  report_bytes(distance, sizeof distance);
}
