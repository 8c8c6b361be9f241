// Interprets an eight-command tape language, scanning for matching brackets.
#include "../support.h"
enum { ROUNDS = 200 };
static uint8_t tape[64];
void run(const char *p) {
  for (uint8_t *cell = tape; *p; p++)
    if (*p == '+') ++*cell;
    else if (*p == '-') --*cell;
    else if (*p == '>') cell++;
    else if (*p == '<') cell--;
    else if (*p == '[' && !*cell)
      for (int depth = 1; depth;) { p++; depth += (*p == '[') - (*p == ']'); }
    else if (*p == ']' && *cell)
      for (int depth = 1; depth;) { p--; depth += (*p == ']') - (*p == '['); }
}
int main(void) {
  const char *program = "+++++++++[>+++++++++++[>+++++++[>+++>+>[-]<<<-]>>>>+<<<<<-]<-]";
  for (int r = 0; r < ROUNDS; r++) run(program + opaque(0));
  report_bytes(tape, sizeof tape);
}
