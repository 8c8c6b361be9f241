// An eight-bit processor whose instructions are called through a table.
#include "../support.h"
enum { ROUNDS = 840000 };
typedef struct { uint8_t a, x, carry, pc, ram[256], rom[256]; } Cpu;
static uint8_t fetch(Cpu *c) { return c->rom[c->pc++]; }
static void load(Cpu *c) { c->a = c->ram[(fetch(c) + c->x) & 255]; }
static void store(Cpu *c) { c->ram[fetch(c)] ^= c->a; }
static void add(Cpu *c) { int s = c->a + fetch(c) + c->carry; c->a = s; c->carry = s >> 8; }
static void roll(Cpu *c) { int s = c->a << 1 | c->carry; c->a = s; c->carry = s >> 8; }
static void step(Cpu *c) { c->x++; }
static void branch(Cpu *c) { int by = fetch(c) % 8; if (c->carry && c->a < 40) c->pc += by; }
static void (*const handler[])(Cpu *) = {load, store, add, roll, step, branch};
int main(void) {
  static Cpu cpu;
  fill_bytes(cpu.ram, 256, 256);
  fill_bytes(cpu.rom, 256, 256);
  for (int i = 0; i < ROUNDS; i++) handler[fetch(&cpu) % 6](&cpu);
  report_bytes(&cpu, sizeof cpu);
}
