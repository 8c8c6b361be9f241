// Decodes and runs packed three-address instructions.
#include "../support.h"
enum { N = 256, ROUNDS = 4200 };
static uint32_t code[N], reg[16], memory[1024];
int main(void) {
  fill_bytes(code, sizeof code, 256);
  fill_bytes(memory, sizeof memory, 256);
  for (int r = 0; r < ROUNDS; r++)
    for (int pc = 0; pc < N; pc++) {
      uint32_t w = code[pc], *d = &reg[w >> 4 & 15], a = reg[w >> 8 & 15], b = reg[w >> 12 & 15];
      switch (w & 7) {
        case 0: *d = a + b; break;
        case 1: *d = a - (w >> 16); break;
        case 2: *d = a * (b | 1); break;
        case 3: *d = a ^ b >> 7; break;
        case 4: *d = memory[(a + r) % 1024]; break;
        case 5: memory[a % 1024] += b; break;
        case 6: if (a < b) pc += w >> 30; break;
        default: *d += r;
      }
    }
  report_bytes(memory, sizeof memory);
}
