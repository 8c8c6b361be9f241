// Counts words in a table with chaining.
#include "../support.h"
enum { N = 700000, BUCKETS = 16381 };
typedef struct Word { struct Word *next; const char *text; int length, count; } Word;
static Word *bucket[BUCKETS], pool[N / 2 + 1], *fresh = pool;
static int same(const char *a, const char *b, int n) {
  while (n && *a++ == *b++) n--;
  return !n;
}
static int add(const char *text, int length) {
  unsigned h = 5381;
  for (int i = 0; i < length; i++) h = h * 33 + text[i];
  for (Word *w = bucket[h % BUCKETS]; w; w = w->next)
    if (w->length == length && same(w->text, text, length)) return ++w->count;
  *fresh = (Word){bucket[h % BUCKETS], text, length, 1};
  bucket[h % BUCKETS] = fresh++;
  return 1;
}
int main(void) {
  static char text[N];
  fill_text(text, N);
  uint64_t sum = 0;
  for (int i = 0, start = 0; i < N; i++)
    if (text[i] < 'a') { sum += add(text + start, i - start); start = i + 1; }
  report(sum);
}
