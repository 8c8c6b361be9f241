// Expands a Lindenmayer system recursively and walks it with a turtle.
#include "../support.h"
enum { ROUNDS = 15 };
typedef struct { int x, y, dx, dy; uint64_t trace; } Turtle;
static void walk(Turtle *t, const char *rule, int depth) {
  for (; *rule; rule++) {
    int dx = t->dx;
    switch (*rule) {
      case 'A': if (depth) walk(t, "+BF-AFA-FB+", depth - 1); break;
      case 'B': if (depth) walk(t, "-AF+BFB+FA-", depth - 1); break;
      case '+': t->dx = -t->dy; t->dy = dx; break;
      case '-': t->dx = t->dy; t->dy = -dx; break;
      default: t->x += dx; t->y += t->dy; t->trace = t->trace * 3 + (t->x ^ t->y);
    }
  }
}
int main(void) {
  for (int r = 0; r < ROUNDS; r++) {
    Turtle t = {r, 0, 1, 0, 0};
    walk(&t, "A", opaque(8));
    report(t.trace);
  }
}
