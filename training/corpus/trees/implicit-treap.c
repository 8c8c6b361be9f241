// Rotates a sequence by splitting and joining a treap.
#include "../support.h"
enum { N = 4000, ROUNDS = 30000 };
typedef struct Node { uint32_t priority, size; struct Node *left, *right; } Node;
static uint32_t size(Node *n) { return n ? n->size : 0; }
static Node *fix(Node *n) { n->size = 1 + size(n->left) + size(n->right); return n; }
static Node *join(Node *a, Node *b) {
  if (!a || !b) return a ? a : b;
  if (a->priority > b->priority) { a->right = join(a->right, b); return fix(a); }
  b->left = join(a, b->left);
  return fix(b);
}
static void split(Node *n, uint32_t k, Node **a, Node **b) {
  if (!n) *a = *b = 0;
  else if (k <= size(n->left)) { split(n->left, k, a, &n->left); *b = fix(n); }
  else { split(n->right, k - size(n->left) - 1, &n->right, b); *a = fix(n); }
}
int main(void) {
  static Node pool[N];
  Node *root = 0, *a, *b;
  uint64_t sum = 0;
  for (int i = 0; i < N; i++) { pool[i].priority = next_random(); root = join(root, fix(pool + i)); }
  for (int r = 0; r < ROUNDS; r++) {
    split(root, next_random() % N, &a, &b);
    sum += size((root = join(b, a))->left);
  }
  report(sum);
}
