// A stack machine with switch dispatch sums Collatz steps.
#include "../support.h"
enum { ROUNDS = 300000 };
enum { PUSH, LOAD, STORE, ADD, MUL, HALF, ODD, JUMP, BRANCH, COUNT };
uint64_t run(const int *code, int fuel) {
  uint64_t stack[8], *top = stack, slot[2] = {27, 0};
  for (int pc = 0;;)
    switch (code[pc++]) {
      case PUSH: *top++ = code[pc++]; break;
      case LOAD: *top++ = slot[code[pc++]]; break;
      case STORE: slot[code[pc++]] = *--top; break;
      case ADD: top--; top[-1] += *top; break;
      case MUL: top--; top[-1] *= *top; break;
      case HALF: top[-1] /= 2; break;
      case ODD: top[-1] &= 1; break;
      case JUMP: pc = code[pc]; break;
      case BRANCH: pc = *--top ? code[pc] : pc + 1; break;
      case COUNT: slot[1] += slot[0]; if (!--fuel) return slot[1]; if (slot[0] == 1) slot[0] = fuel;
    }
}
int main(void) {
  int code[] = {COUNT, LOAD, 0, ODD, BRANCH, 13, LOAD, 0, HALF, STORE, 0, JUMP, 0,
                LOAD, 0, PUSH, 3, MUL, PUSH, 1, ADD, STORE, 0, JUMP, opaque(0)};
  report(run(code, ROUNDS));
}
