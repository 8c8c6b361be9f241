// Breadth-first distances in a graph stored as compressed rows.
#include "../support.h"
enum { N = 10000, ROUNDS = 30 };
static int start[N + 1], target[N * 8], distance[N], queue[N];
static uint64_t search(int source) {
  uint64_t sum = 0;
  for (int v = 0; v < N; v++) distance[v] = -1;
  distance[queue[0] = source] = 0;
  for (int head = 0, tail = 1; head < tail; head++) {
    int v = queue[head];
    sum += distance[v];
    for (int e = start[v]; e < start[v + 1]; e++)
      if (distance[target[e]] < 0) distance[queue[tail++] = target[e]] = distance[v] + 1;
  }
  return sum;
}
int main(void) {
  for (int v = 0; v < N; v++) start[v + 1] = start[v] + 1 + next_random() % 8;
  fill_ints(target, start[N], N);
  for (int r = 0; r < ROUNDS; r++) report(search(r));
}
