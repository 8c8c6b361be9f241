// Prints integers in decimal and reads them back.
#include "../support.h"
enum { N = 2000, ROUNDS = 130 };
static char *print(char *out, uint32_t v) {
  char digits[10];
  int n = 0;
  do digits[n++] = '0' + v % 10; while (v /= 10);
  while (n) *out++ = digits[--n];
  *out++ = ',';
  return out;
}
int main(void) {
  static char text[N * 11];
  uint64_t sum = 0;
  for (int r = 0; r < ROUNDS; r++) {
    char *end = text;
    for (int i = 0; i < N; i++) end = print(end, next_random() >> i % 29);
    for (const char *p = text; p < end; p++) {
      uint32_t v = 0;
      while (*p != ',') v = v * 10 + (*p++ - '0');
      sum += v;
    }
  }
  report(sum);
}
