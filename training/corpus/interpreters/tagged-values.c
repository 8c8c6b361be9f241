// Folds dynamically typed values with promotion from integer to real.
#include "../support.h"
enum { N = 3000, ROUNDS = 1500 };
typedef struct { enum { NIL, INTEGER, REAL } tag; union { int64_t i; double d; }; } Value;
static double real(Value v) { return v.tag == REAL ? v.d : v.i; }
static Value add(Value a, Value b) {
  if (a.tag == NIL || b.tag == NIL) return a.tag == NIL ? b : a;
  if (a.tag == INTEGER && b.tag == INTEGER) return (Value){INTEGER, .i = a.i + b.i};
  return (Value){REAL, .d = real(a) + real(b)};
}
static int less(Value a, Value b) {
  return a.tag == INTEGER && b.tag == INTEGER ? a.i < b.i : real(a) < real(b);
}
int main(void) {
  static Value v[N];
  for (int i = 0; i < N; i++) {
    int k = next_random() % 20;
    v[i] = k < 2 ? (Value){REAL, .d = i * 0.3}
        : k < 4 ? (Value){NIL, .i = 0} : (Value){INTEGER, .i = i % 97};
  }
  double total = 0;
  for (int r = 0; r < ROUNDS; r++) {
    Value sum = v[r % N], limit = {INTEGER, .i = 200 + r};
    for (int i = 0; i < N; i++)
      if (!less(sum = add(sum, v[i]), limit)) { total += real(sum); sum = (Value){NIL, .i = 0}; }
  }
  report_double(total);
}
