// Packs blocks of bytes with a Huffman code, and unpacks them bit by bit down the tree.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define BLOCK 60000
#define BLOCKS 80
#define SYMBOLS 256

static uint64_t seed = 106, checksum = 1;

static int random_below(int limit) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return (int)((seed >> 33) % (unsigned)limit);
}

static void record(uint64_t value) {
  checksum = (checksum ^ value) * 0x9e3779b97f4a7c15u;
  checksum ^= checksum >> 29;
}

typedef struct Node {
  struct Node *zero, *one;
  int weight, symbol;
} Node;

static Node nodes[2 * SYMBOLS], *heap[SYMBOLS];
static int heap_size, lengths[SYMBOLS];
static uint32_t codes[SYMBOLS];

static void push(Node *node) {
  int at = heap_size++;
  for (; at > 0 && heap[(at - 1) / 2]->weight > node->weight; at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = node;
}

static Node *pop(void) {
  Node *lightest = heap[0], *last = heap[--heap_size];
  int at = 0;
  for (int child = 1; child < heap_size; at = child, child = 2 * at + 1) {
    if (child + 1 < heap_size && heap[child + 1]->weight < heap[child]->weight)
      child++;
    if (last->weight <= heap[child]->weight)
      break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return lightest;
}

static const Node *build_tree(const uint8_t *block) {
  for (int s = 0; s < SYMBOLS; s++)
    nodes[s] = (Node){.weight = 1, .symbol = s};
  for (int i = 0; i < BLOCK; i++)
    nodes[block[i]].weight++;
  for (int s = 0; s < SYMBOLS; s++)
    push(&nodes[s]);
  for (Node *parent = nodes + SYMBOLS; heap_size > 1; parent++) {
    parent->zero = pop();
    parent->one = pop();
    parent->weight = parent->zero->weight + parent->one->weight;
    push(parent);
  }
  return pop();
}

static void assign_codes(const Node *node, uint32_t code, int length) {
  if (node->zero) {
    assign_codes(node->zero, code << 1, length + 1);
    assign_codes(node->one, code << 1 | 1, length + 1);
  } else {
    codes[node->symbol] = code;
    lengths[node->symbol] = length;
  }
}

static int pack(const uint8_t *block, uint8_t *packed) {
  uint64_t waiting = 0;
  int bits = 0, size = 0;
  for (int i = 0; i < BLOCK; i++) {
    waiting = waiting << lengths[block[i]] | codes[block[i]];
    for (bits += lengths[block[i]]; bits >= 8; bits -= 8)
      packed[size++] = (uint8_t)(waiting >> (bits - 8));
  }
  packed[size++] = (uint8_t)(waiting << (8 - bits));
  return size;
}

static void unpack(const Node *root, const uint8_t *packed, uint8_t *block) {
  for (int i = 0, bit = 0; i < BLOCK; i++) {
    const Node *node = root;
    for (; node->zero; bit++)
      node = packed[bit / 8] >> (7 - bit % 8) & 1 ? node->one : node->zero;
    block[i] = (uint8_t)node->symbol;
  }
}

int main(void) {
  static uint8_t block[BLOCK], packed[4 * BLOCK], restored[BLOCK];
  for (int i = 0; i < BLOCK; i++)
    block[i] = (uint8_t)random_below(1 + random_below(1 + random_below(SYMBOLS)));
  for (int b = 0; b < BLOCKS; b++) {
    for (int edit = 0; edit < 200; edit++) {
      int at = random_below(BLOCK);
      block[at] = (uint8_t)random_below(SYMBOLS);
    }
    const Node *root = build_tree(block);
    assign_codes(root, 0, 0);
    int size = pack(block, packed);
    unpack(root, packed, restored);
    if (memcmp(block, restored, BLOCK) != 0)
      return 1;
    for (int i = 0; i < size; i++)
      record(packed[i]);
  }
  printf("%016" PRIx64 "\n", checksum);
  return 0;
}
