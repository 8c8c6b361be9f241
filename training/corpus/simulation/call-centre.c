// Callers who take the first free agent, or hang up if the wait is long.
#include "../support.h"

enum { CALLS = 4000, ROUNDS = 60 };
static int gap[CALLS], length[CALLS];

int main(void) {
  uint64_t waited = 0, lost = 0;
  fill_ints(gap, CALLS, 20);
  fill_ints(length, CALLS, 500);
  for (int t = 0; t < ROUNDS; t++) {
    int free_at[32] = {0}, agents = 20 + t % 12, now = 0;
    for (int c = 0; c < CALLS; c++) {
      int first = 0;
      now += gap[c];
      for (int a = 1; a < agents; a++)
        if (free_at[a] < free_at[first]) first = a;
      int wait = free_at[first] > now ? free_at[first] - now : 0;
      if (wait > 60) lost++;
      else waited += wait, free_at[first] = now + wait + length[c];
    }
  }
  report(waited);
  report(lost);
}
