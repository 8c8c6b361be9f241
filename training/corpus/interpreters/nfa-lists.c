// Simulates a nondeterministic automaton with lists of active states.
#include "../support.h"
enum { STATES = 100, ROUNDS = 35000 };
static struct { int letter, out[2], empty; } state[STATES];
static int mark[STATES], list[2][STATES];
static int add(int *to, int n, int s, int time) {
  if (mark[s] == time) return n;
  mark[s] = time;
  to[n++] = s;
  return state[s].empty < STATES / 3 ? add(to, n, state[s].empty * 3, time) : n;
}
int main(void) {
  fill_ints(state, 4 * STATES, STATES);
  uint64_t active = 0;
  for (int t = 1, n = 0; t <= ROUNDS; t++) {
    int c = next_random() % 2, *from = list[t & 1], *to = list[~t & 1], m = add(to, 0, t % STATES, t);
    for (int i = 0; i < n; i++)
      if (state[from[i]].letter % 2 == c)
        for (int k = 0; k < 2; k++) m = add(to, m, state[from[i]].out[k], t);
    active += n = m;
  }
  report(active);
}
