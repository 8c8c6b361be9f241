// Checks difference constraints with a union-find that keeps offsets.
#include "../support.h"
enum { N = 8000, ROUNDS = 25 };
typedef struct Set { struct Set *parent; int offset, size; } Set;
static Set *find(Set *s) {
  if (!s->parent) return s;
  Set *root = find(s->parent);
  s->offset += s->parent->offset;
  return s->parent = root;
}
static int consistent(Set *a, Set *b, int difference) {
  Set *x = find(a), *y = find(b);
  difference += b->offset - a->offset;
  if (x == y) return !difference;
  if (x->size > y->size) { Set *t = x; x = y; y = t; difference = -difference; }
  *x = (Set){y, difference, x->size};
  y->size += x->size;
  return 1;
}
int main(void) {
  static Set set[N];
  static int pair[3 * N][2];
  fill_ints(pair, 6 * N, N);
  for (int r = 0; r < ROUNDS; r++) {
    int good = 0;
    for (int i = 0; i < N; i++) set[i] = (Set){0, 0, 1};
    for (int i = r; i < 3 * N; i++) good += consistent(set + pair[i][0], set + pair[i][1], i % 5);
    report(good);
  }
}
