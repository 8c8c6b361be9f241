// Simulates a clocked netlist on 256 test vectors at once.
#include "../support.h"
enum { INPUTS = 32, WIRES = 1000, LANES = 4, ROUNDS = 2500 };
static struct { int kind, a, b; } gate[WIRES];
static uint64_t wire[WIRES][LANES];
static uint64_t output(int kind, uint64_t a, uint64_t b) {
  return kind == 0 ? a & b : kind == 1 ? a | b : kind == 2 ? a ^ b : ~(a & b);
}
int main(void) {
  for (int g = INPUTS; g < WIRES; g++) {
    gate[g].kind = next_random() % 4;
    gate[g].a = next_random() % g;
    gate[g].b = next_random() % g;
  }
  fill_bytes(wire, sizeof wire, 256);
  for (int r = 0; r < ROUNDS; r++) {
    for (int g = INPUTS; g < WIRES; g++)
      for (int k = 0; k < LANES; k++)
        wire[g][k] = output(gate[g].kind, wire[gate[g].a][k], wire[gate[g].b][k]);
    for (int g = 0; g < INPUTS; g++)
      for (int k = 0; k < LANES; k++) wire[g][k] ^= wire[WIRES - 1 - g][k];
  }
  report_bytes(wire, sizeof wire);
}
