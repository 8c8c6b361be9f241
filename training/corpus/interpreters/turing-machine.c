// Runs the five-state busy beaver for a limited number of steps.
#include "../support.h"
enum { ROUNDS = 3000000 };
typedef struct { int8_t write, move, next; } Rule;
static const Rule rule[5][2] = {{{1, 1, 1}, {1, -1, 2}}, {{1, 1, 2}, {1, 1, 1}}, {{1, 1, 3}, {0, -1, 4}},
                                {{1, -1, 0}, {1, -1, 3}}, {{1, 1, -1}, {0, -1, 0}}};
int main(void) {
  static uint8_t tape[1 << 15];
  int head = 1 << 14, state = 0;
  for (int left = opaque(ROUNDS); left && state >= 0; left--) {
    Rule r = rule[state][tape[head]];
    tape[head] = r.write;
    head += r.move;
    state = r.next;
  }
  report_bytes(tape, sizeof tape);
}
