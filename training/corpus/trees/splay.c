// Top-down splaying under skewed look-ups.
#include "../support.h"
enum { N = 5000, ROUNDS = 80000 };
typedef struct Node { int key; struct Node *child[2]; } Node;
static Node *splay(Node *n, int key) {
  Node *side[2] = {0, 0}, **hook[2] = {side, side + 1};
  while (n->key != key) {
    int d = key > n->key;
    Node *c = n->child[d];
    if (c->key != key && (key > c->key) == d) { n->child[d] = c->child[!d]; c->child[!d] = n; n = c; }
    *hook[!d] = n;
    hook[!d] = &n->child[d];
    n = n->child[d];
  }
  for (int d = 0; d < 2; d++) { *hook[d] = n->child[d]; n->child[d] = side[d]; }
  return n;
}
int main(void) {
  static Node pool[N];
  for (int i = 0; i < N; i++) pool[i] = (Node){i, {0, i + 1 < N ? pool + i + 1 : 0}};
  Node *root = pool;
  uint64_t sum = 0;
  for (int r = 0; r < ROUNDS; r++) {
    root = splay(root, next_random() % (r % 4 ? 100 : N));
    if (root->child[0]) sum += root->child[0]->key;
  }
  report(sum);
}
