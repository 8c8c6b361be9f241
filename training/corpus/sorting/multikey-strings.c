// Multikey quicksort of fixed-width strings.
#include "../support.h"
enum { N = 55000, WIDTH = 12 };
static unsigned char text[N][WIDTH], *row[N];
static void swap(unsigned char **a, int i, int j) { unsigned char *t = a[i]; a[i] = a[j]; a[j] = t; }
static void sort(unsigned char **a, int n, int depth) {
  if (n < 2 || depth == WIDTH) return;
  int pivot = a[n / 2][depth], lo = 0, hi = n;
  for (int i = 0; i < hi;)
    if (a[i][depth] < pivot) swap(a, lo++, i++);
    else if (a[i][depth] > pivot) swap(a, i, --hi);
    else i++;
  sort(a, lo, depth);
  sort(a + lo, hi - lo, depth + 1);
  sort(a + hi, n - hi, depth);
}
int main(void) {
  fill_bytes(text, sizeof text, 6);
  for (int i = 0; i < N; i++) row[i] = text[i];
  sort(row, N, 0);
  uint64_t h = 0;
  for (int i = 0; i < N; i++) h = h * 31 + (uintptr_t)row[i] - (uintptr_t)text;
  report(h);
}
