// Inserts keys into a skip list.
#include "../support.h"
enum { N = 40000, LEVELS = 8 };
typedef struct Node { uint32_t key; struct Node *next[LEVELS]; } Node;
static Node head, pool[N];
static void insert(Node *fresh, int height) {
  Node *n = &head;
  for (int level = LEVELS - 1; level >= 0; level--) {
    while (n->next[level] && n->next[level]->key < fresh->key) n = n->next[level];
    if (level < height) { fresh->next[level] = n->next[level]; n->next[level] = fresh; }
  }
}
int main(void) {
  for (int i = 0; i < N; i++) {
    pool[i].key = next_random();
    insert(pool + i, 1 + __builtin_ctz(i + 1) / 2);
  }
  uint64_t h = 0;
  for (Node *n = head.next[0]; n; n = n->next[0]) h = h * 31 + n->key;
  report(h);
}
