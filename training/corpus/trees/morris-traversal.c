// Walks a tree in order without a stack by threading it.
#include "../support.h"
enum { N = 10000, ROUNDS = 60 };
typedef struct Node { struct Node *left, *right; uint32_t value; } Node;
static Node *build(Node *pool, int n) {
  if (!n) return 0;
  int k = next_random() % n;
  pool->value = next_random();
  pool->left = build(pool + 1, k);
  pool->right = build(pool + 1 + k, n - 1 - k);
  return pool;
}
int main(void) {
  Node *root = build(allocate(N * sizeof *root), N);
  uint64_t h = 0;
  for (int r = 0; r < ROUNDS; r++)
    for (Node *n = root; n;) {
      Node *p = n->left;
      while (p && p->right && p->right != n) p = p->right;
      if (p && !p->right) { p->right = n; n = n->left; continue; }
      if (p) p->right = 0;
      h = h * 3 + n->value;
      n = n->right;
    }
  report(h);
}
