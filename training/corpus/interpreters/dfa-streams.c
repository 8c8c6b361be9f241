// Runs one table-driven automaton over several streams.
#include "../support.h"
enum { STREAMS = 8, N = 5000, STATES = 60, ROUNDS = 110 };
static uint8_t next[STATES][32], input[STREAMS][N], state[STREAMS];
static int accepted[STREAMS];
int main(void) {
  fill_bytes(next, sizeof next, STATES);
  fill_bytes(input, sizeof input, 32);
  for (int r = 0; r < ROUNDS; r++)
    for (int s = 0; s < STREAMS; s++)
      for (int i = 0; i < N; i++) {
        state[s] = next[state[s]][input[s][i]];
        accepted[s] += state[s] < 5;
      }
  report_bytes(accepted, sizeof accepted);
}
