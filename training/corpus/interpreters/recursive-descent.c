// Parses and evaluates arithmetic by recursive descent.
#include "../support.h"
enum { ROUNDS = 200 };
static char text[1 << 16], *p;
static void write(int depth) {
  if (!depth) { *p++ = '1' + next_random() % 9; *p++ = '0' + next_random() % 10; return; }
  *p++ = '(';
  for (int k = 0; k < 3; k++) { write(depth - 1); *p++ = k == 2 ? ')' : "+-*"[next_random() % 3]; }
}
static uint64_t sum(void);
static uint64_t atom(void) {
  uint64_t v = 0;
  if (*p == '(') { p++; v = sum(); p++; }
  while (*p >= '0') v = v * 10 + (*p++ - '0');
  return v;
}
static uint64_t product(void) {
  uint64_t v = atom();
  while (*p == '*') { p++; v *= atom(); }
  return v;
}
static uint64_t sum(void) {
  uint64_t v = product();
  while (*p == '+' || *p == '-') v += *p++ == '+' ? product() : -product();
  return v;
}
int main(void) {
  p = text;
  write(8);
  for (int r = 0; r < ROUNDS; r++) { p = text + opaque(0); report(sum()); }
}
