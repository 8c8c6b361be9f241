// Evaluates infix operators with a stack of those still waiting.
#include "../support.h"
enum { N = 10000, ROUNDS = 60 };
static const int precedence[] = {1, 2, 3, 3, 4};
static uint32_t apply(int op, uint32_t a, uint32_t b) {
  return op == 0 ? a ^ b : op == 1 ? a >> b % 4 : op == 2 ? a + b : op == 3 ? a - b : a * b;
}
int main(void) {
  static uint32_t operand[N], op[N];
  fill_ints(operand, N, 1000);
  fill_ints(op, N, 5);
  for (int r = 0; r < ROUNDS; r++) {
    uint32_t values[8], waiting[8];
    int top = 0;
    for (int i = 0; i < N; i++) {
      uint32_t v = operand[i] + r;
      for (; top && precedence[waiting[top - 1]] >= precedence[op[i]]; top--)
        v = apply(waiting[top - 1], values[top - 1], v);
      values[top] = v;
      waiting[top++] = op[i];
    }
    report_bytes(values, top * sizeof *values);
  }
}
