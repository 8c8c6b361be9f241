// Recursive merge sort that also counts inversions.
#include "../support.h"
enum { N = 90000 };
static uint64_t sort(int *a, int *spare, int n) {
  if (n < 2) return 0;
  int half = n / 2, i = 0, j = half, k = 0;
  uint64_t inversions = sort(a, spare, half);
  inversions += sort(a + half, spare, n - half);
  while (i < half && j < n)
    if (a[i] <= a[j]) spare[k++] = a[i++];
    else { spare[k++] = a[j++]; inversions += half - i; }
  while (i < half) spare[k++] = a[i++];
  for (i = 0; i < k; i++) a[i] = spare[i];
  return inversions;
}
int main(void) {
  static int a[N], spare[N];
  fill_ints(a, N, 1000000);
  report(sort(a, spare, N));
  report_bytes(a, sizeof a);
}
