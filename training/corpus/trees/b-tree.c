// Inserts keys into a B-tree, splitting full nodes on the way down.
#include "../support.h"
enum { N = 90000, HALF = 8, FULL = 2 * HALF - 1 };
static struct Node { int count, key[FULL], child[FULL + 1]; } t[N / (HALF - 1) + 9];
static int used = 1;
static void place(struct Node *n, int at, int key, int right) {
  for (int i = n->count++; i > at; i--) { n->key[i] = n->key[i - 1]; n->child[i + 1] = n->child[i]; }
  n->key[at] = key;
  n->child[at + 1] = right;
}
static void split(struct Node *parent, int at) {
  struct Node *a = t + parent->child[at], *b = t + ++used;
  a->count = b->count = HALF - 1;
  for (int i = 0; i < HALF - 1; i++) b->key[i] = a->key[HALF + i];
  for (int i = 0; i < HALF; i++) b->child[i] = a->child[HALF + i];
  place(parent, at, a->key[HALF - 1], used);
}
int main(void) {
  for (int i = 0, root = 1; i < N; i++) {
    if (t[root].count == FULL) { t[++used].child[0] = root; root = used; split(t + root, 0); }
    int key = next_random() >> 1;
    for (struct Node *n = t + root;;) {
      int at = 0;
      while (at < n->count && n->key[at] < key) at++;
      if (!n->child[0]) { place(n, at, key, 0); break; }
      if (t[n->child[at]].count == FULL) { split(n, at); at += key > n->key[at]; }
      n = t + n->child[at];
    }
  }
  report_bytes(t, used * sizeof *t);
}
