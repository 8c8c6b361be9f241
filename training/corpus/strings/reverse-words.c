// Reverses the order of the words of a text in place.
#include "../support.h"
enum { N = 40000, ROUNDS = 50 };
static void reverse(char *lo, char *hi) {
  while (hi - lo > 1) { char t = *lo; *lo++ = *--hi; *hi = t; }
}
int main(void) {
  static char text[N];
  fill_text(text, N);
  for (int r = 0; r < ROUNDS; r++) {
    char *end = text + N - r;
    reverse(text, end);
    for (char *p = text, *start = text; p < end; p++)
      if (*p == ' ') { reverse(start, p); start = p + 1; }
  }
  report_bytes(text, N);
}
