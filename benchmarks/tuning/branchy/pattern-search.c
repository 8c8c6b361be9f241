// Searches lines of text for regular expressions (classes, dot, *, + and ?) by backtracking.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define LINES 3000
#define WIDTH 80
#define PATTERNS 48
#define ATOMS 5

static uint64_t seed = 103, checksum = 1;

static int random_below(int limit) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return (int)((seed >> 33) % (unsigned)limit);
}

static void record(uint64_t value) {
  checksum = (checksum ^ value) * 0x9e3779b97f4a7c15u;
  checksum ^= checksum >> 29;
}

static const char *after_atom(const char *pattern) { return *pattern == '[' ? strchr(pattern, ']') + 1 : pattern + 1; }

static int accepts(const char *atom, char c) {
  if (c == 0)
    return 0;
  if (*atom != '[')
    return *atom == '.' || *atom == c;
  for (atom++; *atom != ']'; atom++) {
    if (atom[1] == '-') {
      if (c >= atom[0] && c <= atom[2])
        return 1;
      atom += 2;
    } else if (*atom == c) {
      return 1;
    }
  }
  return 0;
}

// Returns the end of the match that starts at text, or NULL.
static const char *match(const char *pattern, const char *text) {
  if (*pattern == 0)
    return text;
  const char *rest = after_atom(pattern);
  if (*rest != '*' && *rest != '+' && *rest != '?')
    return accepts(pattern, *text) ? match(rest, text + 1) : NULL;
  int least = *rest == '+', most = *rest == '?' ? 1 : WIDTH, count = 0;
  while (count < most && accepts(pattern, text[count]))
    count++;
  for (; count >= least; count--) {
    const char *end = match(rest + 1, text + count);
    if (end)
      return end;
  }
  return NULL;
}

static void search(const char *pattern, const char *line) {
  for (const char *start = line; *start;) {
    const char *end = match(pattern, start);
    if (end && end > start) {
      record((start - line) * WIDTH + (end - start));
      start = end;
    } else {
      start++;
    }
  }
}

int main(void) {
  static const char letters[] = "eeettaaoinshrdlu   0123";
  static const char *const atoms[] = {"e", "t", "a", "n", " ", ".", "[a-h]", "[0-9]", "[aeiou]", "[n-z0-3]"};
  static const char *const repeats[] = {"", "", "", "*", "+", "?"};
  static char lines[LINES][WIDTH];
  for (int i = 0; i < LINES; i++)
    for (int j = 0; j < WIDTH - 1; j++)
      lines[i][j] = letters[random_below(sizeof letters - 1)];
  for (int p = 0; p < PATTERNS; p++) {
    char pattern[ATOMS * 10] = "";
    for (int a = 0; a < ATOMS; a++) {
      const char *atom = atoms[random_below(10)];
      strcat(pattern, atom);
      if (*atom != '.')
        strcat(pattern, repeats[random_below(6)]);
    }
    for (int i = 0; i < LINES; i++)
      search(pattern, lines[i]);
  }
  printf("%016" PRIx64 "\n", checksum);
  return 0;
}
