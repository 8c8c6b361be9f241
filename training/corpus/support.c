#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t state = 0x243f6a8885a308d3u;

int opaque(int value) { return value; }

void *allocate(size_t bytes) {
  void *memory = calloc(bytes ? bytes : 1, 1);
  if (!memory) abort();
  return memory;
}

uint32_t next_random(void) {
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(state >> 32);
}

static uint32_t below(uint32_t bound) { return (uint32_t)((uint64_t)next_random() * bound >> 32); }

void fill_doubles(void *values, size_t count) {
  for (size_t i = 0; i < count; i++) ((double *)values)[i] = 0.5 + next_random() * 0x1p-32;
}

void fill_floats(void *values, size_t count) {
  for (size_t i = 0; i < count; i++) ((float *)values)[i] = 0.5f + (float)(next_random() >> 9) * 0x1p-23f;
}

void fill_ints(void *values, size_t count, uint32_t bound) {
  for (size_t i = 0; i < count; i++) ((uint32_t *)values)[i] = below(bound);
}

void fill_bytes(void *values, size_t count, uint32_t bound) {
  for (size_t i = 0; i < count; i++) ((uint8_t *)values)[i] = (uint8_t)below(bound);
}

void fill_text(char *text, size_t count) {
  static const char letters[] = "eeeeeettttaaaaoooiiinnnssshhhrrrddllcumwfgypbvkjxqz            \n";
  for (size_t i = 0; i < count; i++) text[i] = letters[below(sizeof letters - 1)];
}

void report(uint64_t value) { printf("%016llx\n", (unsigned long long)value); }

void report_double(double value) { printf("%a\n", value); }

void report_bytes(const void *data, size_t bytes) {
  const unsigned char *next = data;
  uint64_t sum = bytes;
  for (; bytes >= 8; bytes -= 8, next += 8) {
    uint64_t word;
    memcpy(&word, next, 8);
    sum = (sum << 7 | sum >> 57) + word;
  }
  while (bytes--) sum = sum * 257 + *next++;
  report(sum);
}
