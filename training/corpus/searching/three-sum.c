// Counts triples with a given sum by closing two pointers.
#include "../support.h"
enum { N = 2200 };
int main(void) {
  int n = opaque(N), *a = allocate(n * sizeof *a);
  for (int i = 1; i < n; i++) a[i] = a[i - 1] + 1 + next_random() % 20;
  uint64_t count = 0;
  for (int i = 0, target = a[n - 1] * 3 / 2; i < n; i++)
    for (int lo = i + 1, hi = n - 1; lo < hi;) {
      int sum = a[i] + a[lo] + a[hi];
      if (sum < target) lo++;
      else if (sum > target) hi--;
      else { count++; lo++; hi--; }
    }
  report(count);
}
