// Merges many rising streams with a tree of losers.
#include "../support.h"
enum { WAYS = 64, ROUNDS = 400000 };
static uint64_t front[WAYS];
static int loser[WAYS];
static int play(int n) {
  if (n >= WAYS) return n - WAYS;
  int a = play(2 * n), b = play(2 * n + 1);
  loser[n] = front[a] <= front[b] ? b : a;
  return a + b - loser[n];
}
int main(void) {
  for (int i = 0; i < WAYS; i++) front[i] = next_random() % 1000;
  uint64_t h = 0;
  for (int r = 0, winner = play(1); r < ROUNDS; r++) {
    h = h * 7 + front[winner];
    front[winner] += h * 0x9e3779b97f4a7c15 >> 54;
    for (int n = (winner + WAYS) / 2; n; n /= 2)
      if (front[loser[n]] < front[winner]) { int t = loser[n]; loser[n] = winner; winner = t; }
  }
  report(h);
}
