// Interprets random programs for a small register machine.
#include <inttypes.h>
#include <stdio.h>

#define PROGRAMS 120
#define LENGTH 400
#define STEPS 200000
#define REGISTERS 8
#define CELLS 1024
#define DEPTH 16

static uint64_t seed = 102, checksum = 1;

static int random_below(int limit) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return (int)((seed >> 33) % (unsigned)limit);
}

static void record(uint64_t value) {
  checksum = (checksum ^ value) * 0x9e3779b97f4a7c15u;
  checksum ^= checksum >> 29;
}

enum { SET, ADD, SUBTRACT, MULTIPLY, XOR, SHIFT, LOAD, STORE, IF_LESS, IF_ODD, CALL, RETURN, OPCODES };

typedef struct {
  uint8_t opcode, target, source;
  uint16_t operand;
} Instruction;

static Instruction code[LENGTH];
static uint32_t registers[REGISTERS], memory[CELLS];

static void interpret(void) {
  int returns[DEPTH], depth = 0, next = 0;
  for (int step = 0; step < STEPS; step++) {
    if (next >= LENGTH)
      next = 0;
    Instruction now = code[next++];
    uint32_t *target = &registers[now.target], source = registers[now.source];
    switch (now.opcode) {
    case SET: *target = now.operand + (uint32_t)step; break;
    case ADD: *target += source; break;
    case SUBTRACT: *target -= source + now.operand; break;
    case MULTIPLY: *target *= source | 1; break;
    case XOR: *target ^= source; break;
    case SHIFT: *target = source >> now.operand % 8; break;
    case LOAD: *target = memory[(source + now.operand) % CELLS]; break;
    case STORE: memory[(*target + now.operand) % CELLS] = source; break;
    case IF_LESS:
      if (*target < source)
        next += now.operand % 8;
      break;
    case IF_ODD:
      if (source & 1)
        next += now.operand % 8;
      break;
    case CALL:
      if (depth < DEPTH) {
        returns[depth++] = next;
        next = now.operand % LENGTH;
      }
      break;
    case RETURN:
      if (depth > 0)
        next = returns[--depth];
      break;
    }
  }
}

int main(void) {
  for (int p = 0; p < PROGRAMS; p++) {
    for (int i = 0; i < LENGTH; i++) {
      code[i].opcode = (uint8_t)random_below(OPCODES);
      code[i].target = (uint8_t)random_below(REGISTERS);
      code[i].source = (uint8_t)random_below(REGISTERS);
      code[i].operand = (uint16_t)random_below(65536);
    }
    interpret();
    for (int r = 0; r < REGISTERS; r++)
      record(registers[r]);
    for (int c = 0; c < CELLS; c++)
      record(memory[c]);
  }
  printf("%016" PRIx64 "\n", checksum);
  return 0;
}
