// Sorts floats by selecting the least of the rest.
#include "../support.h"
enum { N = 3000 };
void sort(float *a, int n) {
  for (int i = 0; i + 1 < n; i++) {
    int least = i;
    for (int j = i + 1; j < n; j++)
      if (a[j] < a[least]) least = j;
    float t = a[i]; a[i] = a[least]; a[least] = t;
  }
}
int main(void) {
  static float a[N];
  fill_floats(a, N);
  sort(a, opaque(N));
  report_bytes(a, sizeof a);
}
