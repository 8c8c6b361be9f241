// Recursive quicksort with Hoare's partition.
#include "../support.h"
enum { N = 100000 };
static int a[N];
static void sort(int lo, int hi) {
  if (lo >= hi) return;
  int pivot = a[(lo + hi) / 2], i = lo, j = hi;
  while (i <= j) {
    while (a[i] < pivot) i++;
    while (a[j] > pivot) j--;
    if (i <= j) { int t = a[i]; a[i++] = a[j]; a[j--] = t; }
  }
  sort(lo, j);
  sort(i, hi);
}
int main(void) {
  fill_ints(a, N, 1u << 30);
  sort(0, N - 1);
  report_bytes(a, sizeof a);
}
