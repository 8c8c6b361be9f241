// Finds frequent values with the Misra-Gries counters.
#include "../support.h"
enum { N = 300000, SLOTS = 24 };
static int value[SLOTS], count[SLOTS];
static void see(int v) {
  for (int s = 0; s < SLOTS; s++)
    if (count[s] && value[s] == v) { count[s]++; return; }
  for (int s = 0; s < SLOTS; s++)
    if (!count[s]) { value[s] = v; count[s] = 1; return; }
  for (int s = 0; s < SLOTS; s++) count[s]--;
}
int main(void) {
  for (int i = 0; i < N; i++) see(1000 / (1 + next_random() % 300));
  report_bytes(value, sizeof value);
  report_bytes(count, sizeof count);
}
