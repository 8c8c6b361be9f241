// Hash join of two tables with a sum for each group.
#include "../support.h"
enum { BUILD = 9000, PROBE = 30000, ROUNDS = 15 };
static struct { int key, group, next; } left[BUILD];
static int head[4096], key[PROBE], amount[PROBE];
int main(void) {
  int64_t total[16] = {0};
  for (int i = 1; i < BUILD; i++) {
    left[i].key = next_random() % 20000;
    left[i].group = i % 16;
    left[i].next = head[left[i].key % 4096];
    head[left[i].key % 4096] = i;
  }
  fill_ints(key, PROBE, 20000);
  fill_ints(amount, PROBE, 500);
  for (int r = 0; r < ROUNDS; r++)
    for (int i = 0; i < PROBE; i++)
      for (int p = head[(key[i] + r) % 4096]; p; p = left[p].next)
        if (left[p].key == key[i] + r) total[left[p].group] += amount[i];
  report_bytes(total, sizeof total);
}
