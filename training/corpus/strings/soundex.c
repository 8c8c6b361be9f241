// A histogram of the Soundex codes of words.
#include "../support.h"
enum { N = 50000, ROUNDS = 25 };
static char text[N + 1];
static int histogram[26 * 343];
int main(void) {
  const char *sound = "01230120022455012623010202";
  fill_text(text, N);
  for (int r = 0; r < ROUNDS; r++)
    for (const char *p = text + r; *p;) {
      if (*p < 'a') { p++; continue; }
      int code = *p - 'a', digits = 0;
      for (char last = sound[*p++ - 'a']; *p >= 'a'; p++) {
        char d = sound[*p - 'a'];
        if (d != '0' && d != last && digits < 3) { code = code * 7 + d - '0'; digits++; }
        if (*p != 'h' && *p != 'w') last = d;
      }
      for (; digits < 3; digits++) code *= 7;
      histogram[code]++;
    }
  report_bytes(histogram, sizeof histogram);
}
