// Looks keys up in a sorted array by bisection.
#include "../support.h"
enum { N = 50000, ROUNDS = 120000 };
static int a[N];
static int find(int key) {
  for (int lo = 0, hi = N - 1; lo <= hi;) {
    int mid = (lo + hi) / 2;
    if (a[mid] == key) return mid;
    if (a[mid] < key) lo = mid + 1;
    else hi = mid - 1;
  }
  return -1;
}
int main(void) {
  for (int i = 1; i < N; i++) a[i] = a[i - 1] + 1 + next_random() % 5;
  uint64_t sum = 0;
  for (int q = 0; q < ROUNDS; q++) sum += find(next_random() % (3 * N));
  report(sum);
}
