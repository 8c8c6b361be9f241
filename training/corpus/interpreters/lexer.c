// Splits source text into names, numbers, strings, comments and operators.
#include "../support.h"
enum { N = 40000, ROUNDS = 35 };
enum { NAME, NUMBER, STRING, COMMENT, OPERATOR, SPACE };
static int digit(char c) { return c >= '0' && c <= '9'; }
static int letter(char c) { return (c >= 'a' && c <= 'z') || c == '_'; }
static int token(const char **at) {
  const char *p = *at;
  char c = *p++;
  int kind = OPERATOR;
  if (letter(c)) for (kind = NAME; letter(*p) || digit(*p);) p++;
  else if (digit(c)) for (kind = NUMBER; digit(*p) || *p == '.';) p++;
  else if (c == '"') for (kind = STRING; *p && *p++ != '"';) {}
  else if (c == '#') for (kind = COMMENT; *p && *p != '\n';) p++;
  else if (c <= ' ') kind = SPACE;
  else if (*p == '=') p++;
  *at = p;
  return kind;
}
int main(void) {
  static char text[N + 1];
  int count[6] = {0};
  for (int i = 0; i < N; i++) text[i] = "abcdefghij_0123.     \n\n+=(<;\"\"\"#"[next_random() % 32];
  for (int r = 0; r < ROUNDS; r++)
    for (const char *p = text + r; *p;) count[token(&p)]++;
  report_bytes(count, sizeof count);
}
