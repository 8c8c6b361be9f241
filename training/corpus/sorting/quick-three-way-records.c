// Three-way quicksort of records through a comparison callback.
#include "../support.h"
enum { N = 90000 };
typedef struct { int group, score, payload[2]; } Record;
static int by_rank(const Record *a, const Record *b) {
  return a->group != b->group ? a->group - b->group : b->score - a->score;
}
static void swap(Record *a, Record *b) { Record t = *a; *a = *b; *b = t; }
void sort(Record *a, int n, int (*compare)(const Record *, const Record *)) {
  if (n < 2) return;
  Record pivot = a[n / 2];
  int lo = 0, hi = n;
  for (int i = 0; i < hi;) {
    int c = compare(a + i, &pivot);
    if (c < 0) swap(a + lo++, a + i++);
    else if (c > 0) swap(a + i, a + --hi);
    else i++;
  }
  sort(a, lo, compare);
  sort(a + hi, n - hi, compare);
}
int main(void) {
  static Record a[N];
  fill_ints(a, N * 4, 60);
  sort(a, N, by_rank);
  report_bytes(a, sizeof a);
}
