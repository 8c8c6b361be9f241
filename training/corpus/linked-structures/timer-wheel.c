// Fires periodic timers from a hashed wheel of lists.
#include "../support.h"
enum { SLOTS = 256, TIMERS = 4000, ROUNDS = 90000 };
typedef struct Timer { struct Timer *next; unsigned due, period; } Timer;
static Timer *wheel[SLOTS], timer[TIMERS];
static void schedule(Timer *t) { t->next = wheel[t->due % SLOTS]; wheel[t->due % SLOTS] = t; }
int main(void) {
  for (Timer *t = timer; t < timer + TIMERS; t++) {
    t->due = t->period = 20 + next_random() % 900;
    schedule(t);
  }
  uint64_t fired = 0;
  for (unsigned now = 0; now < ROUNDS; now++) {
    Timer *t = wheel[now % SLOTS];
    wheel[now % SLOTS] = 0;
    for (Timer *next; t; t = next) {
      next = t->next;
      if (t->due == now) { t->due += t->period; fired += t - timer; }
      schedule(t);
    }
  }
  report(fired);
}
