// Reverses a linked list in groups of changing length.
#include "../support.h"
enum { N = 4000, ROUNDS = 700 };
typedef struct Node { struct Node *next; int value; } Node;
static void reverse(Node **link, int k) {
  for (Node *rest = *link; rest;) {
    Node *first = rest, *done = 0;
    for (int i = 0; i < k && rest; i++) { Node *n = rest; rest = n->next; n->next = done; done = n; }
    *link = done;
    link = &first->next;
  }
}
int main(void) {
  static Node pool[N];
  for (int i = 0; i < N; i++) pool[i] = (Node){i + 1 < N ? pool + i + 1 : 0, i};
  Node *head = pool;
  for (int r = 0; r < ROUNDS; r++) reverse(&head, 2 + r % 13);
  uint64_t h = 0;
  for (; head; head = head->next) h = h * 31 + head->value;
  report(h);
}
