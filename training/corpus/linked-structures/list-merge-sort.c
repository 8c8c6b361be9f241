// Merge sort of a linked list, halved by a slow and a fast pointer.
#include "../support.h"
enum { N = 55000 };
typedef struct Node { struct Node *next; uint32_t key; } Node;
static Node *sort(Node *a) {
  if (!a->next) return a;
  Node *slow = a, *head, **tail = &head;
  for (Node *fast = a->next; fast && fast->next; fast = fast->next->next) slow = slow->next;
  Node *b = sort(slow->next);
  slow->next = 0;
  for (a = sort(a); a && b; tail = &(*tail)->next)
    if (a->key <= b->key) { *tail = a; a = a->next; }
    else { *tail = b; b = b->next; }
  *tail = a ? a : b;
  return head;
}
int main(void) {
  Node *pool = allocate(N * sizeof *pool);
  for (int i = 0; i < N; i++) pool[i] = (Node){i + 1 < N ? pool + i + 1 : 0, next_random()};
  uint64_t h = 0;
  for (Node *n = sort(pool); n; n = n->next) h = h * 31 + n->key;
  report(h);
}
