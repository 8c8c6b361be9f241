// Evaluates a random expression tree at many points.
#include "../support.h"
enum { ROUNDS = 5000 };
typedef struct Node { int op; double value; struct Node *left, *right; } Node;
static Node pool[512], *fresh = pool;
static Node *build(int depth) {
  Node *n = fresh++;
  n->op = depth ? 2 + next_random() % 4 : next_random() % 2;
  fill_doubles(&n->value, 1);
  if (depth) { n->left = build(depth - 1); n->right = build(depth - 1); }
  return n;
}
static double evaluate(const Node *n, double x) {
  if (n->op < 2) return n->op ? x : n->value;
  double a = evaluate(n->left, x), b = evaluate(n->right, x);
  return n->op == 2 ? a + b : n->op == 3 ? a * b : n->op == 4 ? a / (1 + b) : a > b ? a : b;
}
int main(void) {
  Node *root = build(8);
  double sum = 0;
  for (int r = 0; r < ROUNDS; r++) sum += evaluate(root, 1 + (double)r / ROUNDS);
  report_double(sum);
}
