// Marks what is reachable and rewires the rest.
#include "../support.h"
enum { N = 10000, ROUNDS = 60 };
typedef struct Object { struct Object *field[3]; int fields, marked; } Object;
static Object heap[N];
static void mark(Object *o) {
  if (o->marked) return;
  o->marked = 1;
  for (int f = 0; f < o->fields; f++) mark(o->field[f]);
}
int main(void) {
  uint64_t freed = 0;
  for (unsigned r = 0; r < ROUNDS; r++) {
    for (unsigned i = 0; i < N; i++) {
      if (!heap[i].marked) {
        heap[i].fields = 1 + (i + r) % 3;
        for (int f = 0; f < 3; f++) heap[i].field[f] = heap + (i * i + r + f * 977) * 2654435761u / 256 % N;
        freed += i;
      }
      heap[i].marked = 0;
    }
    for (int root = 0; root < 20; root++) mark(heap + next_random() % N);
  }
  report(freed);
}
