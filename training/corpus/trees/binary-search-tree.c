// Inserts keys into an unbalanced search tree and sums the depths.
#include "../support.h"
enum { N = 60000 };
typedef struct Node { uint32_t key; struct Node *left, *right; } Node;
static uint64_t depths(const Node *n, int depth) {
  return n ? depth + depths(n->left, depth + 1) + depths(n->right, depth + 1) : 0;
}
int main(void) {
  Node *pool = allocate(N * sizeof *pool), *root = 0;
  for (Node *n = pool; n < pool + N; n++) {
    n->key = next_random();
    Node **link = &root;
    while (*link) link = n->key < (*link)->key ? &(*link)->left : &(*link)->right;
    *link = n;
  }
  report(depths(root, 0));
}
