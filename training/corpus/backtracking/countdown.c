// Counts the ways to combine five numbers into a target.
#include "../support.h"
enum { COUNT = 5, ROUNDS = 35 };
static int ways(const unsigned *v, int n, unsigned target) {
  int count = v[n - 1] == target;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++) {
      unsigned rest[COUNT], a = v[i] > v[j] ? v[i] : v[j], b = v[i] + v[j] - a;
      for (int k = 0, m = 0; k < n; k++)
        if (k != i && k != j) rest[m++] = v[k];
      unsigned result[4] = {a + b, a - b, a * b, a % b ? 0 : a / b};
      for (int op = 0; op < 4; op++)
        if ((rest[n - 2] = result[op])) count += ways(rest, n - 1, target);
    }
  return count;
}
int main(void) {
  for (int r = 0; r < ROUNDS; r++) {
    unsigned v[COUNT];
    for (int i = 0; i < COUNT; i++) v[i] = 1 + next_random() % 25;
    report(ways(v, COUNT, 100 + r));
  }
}
