// Replaces special characters by entities.
#include "../support.h"
enum { N = 30000, ROUNDS = 80 };
static char *append(char *out, const char *s) {
  while (*s) *out++ = *s++;
  return out;
}
int main(void) {
  static char in[N], out[6 * N];
  fill_bytes(in, N, 64);
  for (int r = 0; r < ROUNDS; r++) {
    char *p = out;
    for (int i = r; i < N; i++)
      switch (in[i]) {
        case '<': p = append(p, "&lt;"); break;
        case '>': p = append(p, "&gt;"); break;
        case '&': p = append(p, "&amp;"); break;
        case '"': p = append(p, "&quot;"); break;
        default: *p++ = in[i];
      }
    report(p - out);
  }
  report_bytes(out, 2 * N);
}
