// Searches a static three-level index by counting within nodes of 32 keys.
#include "../support.h"
enum { FAN = 32, ROUNDS = 600000 };
static int root[FAN], middle[FAN * FAN], leaf[FAN * FAN * FAN];
static int child(const int *node, int key) {
  int count = 0;
  for (int i = 0; i < FAN; i++) count += node[i] <= key;
  return count - 1;
}
int main(void) {
  for (int i = 1; i < FAN * FAN * FAN; i++) leaf[i] = leaf[i - 1] + 1 + next_random() % 7;
  for (int i = 0; i < FAN * FAN; i++) middle[i] = leaf[i * FAN];
  for (int i = 0; i < FAN; i++) root[i] = middle[i * FAN];
  uint64_t sum = 0;
  for (unsigned q = 0; q < ROUNDS; q++) {
    int key = q * 2654435761u >> 15, a = child(root, key), b = a * FAN + child(middle + a * FAN, key);
    sum += b * FAN + child(leaf + b * FAN, key);
  }
  report(sum);
}
