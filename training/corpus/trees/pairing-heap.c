// Reschedules the least item of a pairing heap.
#include "../support.h"
enum { N = 3000, ROUNDS = 90000 };
typedef struct Node { uint64_t key; struct Node *child, *next; } Node;
static Node *meld(Node *a, Node *b) {
  if (!a || !b) return a ? a : b;
  if (b->key < a->key) { Node *t = a; a = b; b = t; }
  b->next = a->child;
  a->child = b;
  return a;
}
static Node *pair_up(Node *a) {
  if (!a || !a->next) return a;
  Node *b = a->next, *rest = b->next;
  a->next = b->next = 0;
  return meld(meld(a, b), pair_up(rest));
}
int main(void) {
  static Node pool[N];
  Node *root = 0;
  for (int i = 0; i < N; i++) { pool[i].key = next_random(); root = meld(root, pool + i); }
  for (int r = 0; r < ROUNDS; r++) {
    Node *least = root, *rest = pair_up(least->child);
    *least = (Node){least->key + next_random(), 0, 0};
    root = meld(rest, least);
  }
  report(root->key);
}
