// Measures the fields of quoted comma-separated text with a state machine.
#include "../support.h"
enum { N = 50000, ROUNDS = 50 };
int main(void) {
  static char text[N];
  uint64_t width[8] = {0}, rows = 0;
  for (int i = 0; i < N; i++) text[i] = "0123456789abcdefghijklmnop,,,,\"\n"[next_random() % 32];
  for (int r = 0, n = opaque(N); r < ROUNDS; r++) {
    enum { START, BARE, QUOTED, CLOSED } state = START;
    for (int i = r, column = 0; i < n; i++) {
      char c = text[i];
      if (state == QUOTED) { if (c == '"') state = CLOSED; else width[column % 8]++; }
      else if (c == ',') { column++; state = START; }
      else if (c == '\n') { rows++; column = 0; state = START; }
      else if (c == '"' && state != BARE) state = QUOTED;
      else { width[column % 8]++; state = BARE; }
    }
  }
  report(rows);
  report_bytes(width, sizeof width);
}
