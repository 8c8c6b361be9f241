// An accumulator machine dispatched with computed gotos.
#include "../support.h"
enum { N = 200, ROUNDS = 25000 };
static uint64_t run(const uint8_t *pc, uint64_t a) {
  static const void *const label[] = {&&add, &&shift, &&swap, &&times, &&skip, &&halt};
  uint64_t b = 1;
  goto *label[*pc++];
add: a += b; goto *label[*pc++];
shift: a ^= a >> 9; goto *label[*pc++];
swap: a ^= b; b ^= a; goto *label[*pc++];
times: a = a * 21 + 1; goto *label[*pc++];
skip: pc += a % 64 == 0; goto *label[*pc++];
halt: return a + b;
}
int main(void) {
  uint8_t code[N + 2];
  fill_bytes(code, N, 5);
  code[N] = code[N + 1] = 5;
  uint64_t a = 0;
  for (int r = 0; r < ROUNDS; r++) a = run(code, a + r);
  report(a);
}
