// Propagates affine transforms down a tree of children and siblings.
#include "../support.h"
enum { N = 3000, ROUNDS = 250 };
typedef struct Node { float local[2][3]; struct Node *child, *sibling; } Node;
static double visit(const Node *n, float parent[2][3]) {
  double sum = 0;
  for (; n; n = n->sibling) {
    float world[2][3];
    for (int i = 0; i < 2; i++)
      for (int j = 0; j < 3; j++) {
        world[i][j] = j == 2 ? parent[i][2] : 0;
        for (int k = 0; k < 2; k++) world[i][j] += parent[i][k] * n->local[k][j];
      }
    sum += world[0][2] + world[1][2] + visit(n->child, world);
  }
  return sum;
}
int main(void) {
  static Node node[N];
  for (int i = 0; i < N; i++) fill_floats(node[i].local, 6);
  for (int i = 1; i < N; i++) {
    Node *parent = node + next_random() % i;
    node[i].sibling = parent->child;
    parent->child = node + i;
  }
  for (int r = 0; r < ROUNDS; r++) report_double(visit(node, (float[2][3]){{1, 0, r}, {0, 1, 0}}));
}
