// Inserts keys into an AVL tree.
#include "../support.h"
enum { N = 45000 };
static struct { int key, height, child[2]; } t[N + 1];
static int height(int n, int side) { return t[t[n].child[side]].height; }
static void update(int n) { t[n].height = 1 + height(n, height(n, 1) > height(n, 0)); }
static int raise(int n, int side) {
  int c = t[n].child[side];
  t[n].child[side] = t[c].child[!side];
  t[c].child[!side] = n;
  update(n); update(c);
  return c;
}
static int insert(int n, int fresh) {
  if (!n) { update(fresh); return fresh; }
  int side = t[fresh].key > t[n].key, c = t[n].child[side] = insert(t[n].child[side], fresh);
  update(n);
  if (height(n, side) - height(n, !side) < 2) return n;
  if (height(c, !side) > height(c, side)) t[n].child[side] = raise(c, !side);
  return raise(n, side);
}
int main(void) {
  for (int i = 1, root = 0; i <= N; i++) { t[i].key = next_random() >> 1; root = insert(root, i); }
  report_bytes(t, sizeof t);
}
