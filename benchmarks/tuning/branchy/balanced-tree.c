// Inserts, removes and looks up random keys in an AVL tree.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define OPERATIONS 1100000
#define KEYS 40000

static uint64_t seed = 101, checksum = 1;

static int random_below(int limit) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return (int)((seed >> 33) % (unsigned)limit);
}

static void record(uint64_t value) {
  checksum = (checksum ^ value) * 0x9e3779b97f4a7c15u;
  checksum ^= checksum >> 29;
}

static void *allocate(size_t bytes) {
  void *memory = calloc(1, bytes);
  if (!memory) {
    fputs("out of memory\n", stderr);
    exit(1);
  }
  return memory;
}

typedef struct Node {
  struct Node *child[2];
  int key, height;
} Node;

static int height(const Node *node) { return node ? node->height : 0; }

static void measure(Node *node) {
  int left = height(node->child[0]), right = height(node->child[1]);
  node->height = 1 + (left > right ? left : right);
}

static Node *lift(Node *node, int side) {
  Node *top = node->child[side];
  node->child[side] = top->child[!side];
  top->child[!side] = node;
  measure(node);
  measure(top);
  return top;
}

static Node *rebalance(Node *node) {
  measure(node);
  int lean = height(node->child[1]) - height(node->child[0]);
  if (abs(lean) < 2)
    return node;
  int side = lean > 0;
  Node *heavy = node->child[side];
  if (height(heavy->child[!side]) > height(heavy->child[side]))
    node->child[side] = lift(heavy, !side);
  return lift(node, side);
}

static Node *insert(Node *node, int key) {
  if (!node) {
    node = allocate(sizeof *node);
    node->key = key;
  } else if (key != node->key) {
    int side = key > node->key;
    node->child[side] = insert(node->child[side], key);
  }
  return rebalance(node);
}

static Node *erase(Node *node, int key) {
  if (!node)
    return NULL;
  if (key != node->key) {
    int side = key > node->key;
    node->child[side] = erase(node->child[side], key);
  } else if (node->child[0] && node->child[1]) {
    const Node *next = node->child[1];
    while (next->child[0])
      next = next->child[0];
    node->key = next->key;
    node->child[1] = erase(node->child[1], node->key);
  } else {
    Node *only = node->child[node->child[0] == NULL];
    free(node);
    return only;
  }
  return rebalance(node);
}

static int first_from(const Node *node, int key) {
  int found = -1;
  while (node) {
    if (node->key >= key)
      found = node->key;
    node = node->child[node->key < key];
  }
  return found;
}

static void drain(Node *node) {
  if (!node)
    return;
  drain(node->child[0]);
  record(node->key);
  record(node->height);
  drain(node->child[1]);
  free(node);
}

int main(void) {
  Node *root = NULL;
  for (int i = 0; i < OPERATIONS; i++) {
    int key = random_below(KEYS), action = random_below(3);
    if (action == 0)
      root = insert(root, key);
    else if (action == 1)
      root = erase(root, key);
    else
      record(first_from(root, key));
  }
  drain(root);
  printf("%016" PRIx64 "\n", checksum);
  return 0;
}
