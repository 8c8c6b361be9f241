// Multiplies polynomials kept as ordered lists of terms.
#include "../support.h"
enum { TERMS = 60, ROUNDS = 50 };
typedef struct Term { struct Term *next; int power; double factor; } Term;
static Term pool[TERMS * (TERMS + 2)], *fresh;
static Term *term(Term *next, int power, double factor) {
  *fresh = (Term){next, power, factor};
  return fresh++;
}
static Term *make(void) {
  Term *p = 0;
  for (int i = 0, power = 0; i < TERMS; i++) p = term(p, power += 1 + next_random() % 40, 1.0 / (i + 1));
  return p;
}
int main(void) {
  double sum = 0;
  for (int r = 0; r < ROUNDS; r++) {
    fresh = pool;
    Term *a = make(), *b = make(), *product = 0;
    for (; a; a = a->next)
      for (Term *t = b, **link = &product; t; t = t->next) {
        int power = a->power + t->power;
        while (*link && (*link)->power > power) link = &(*link)->next;
        if (!*link || (*link)->power < power) *link = term(*link, power, 0);
        (*link)->factor += a->factor * t->factor;
      }
    for (; product; product = product->next) sum += product->factor * product->power;
  }
  report_double(sum);
}
