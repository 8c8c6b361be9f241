// Prints the nanoseconds of one cycle. Then, for each working set named in bytes after the size of
// a line, those of reading one line: in order, and at scattered places.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROUNDS = 5, OVERLAP = 4, READS = 1 << 20 };

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

static double cycle(void) {
  uint64_t sum = 1;
  double start = now();
  for (int round = 0; round < READS; round++) {
#pragma clang loop unroll(full)
    for (int link = 0; link < 16; link++) {
      sum ^= (uint64_t)round;
      __asm__ volatile("" : "+r"(sum));
    }
  }
  return (now() - start) / (16.0 * READS);
}

static double in_order(const volatile char *data, size_t lines, size_t line) {
  size_t passes = READS / lines + 1;
  double start = now();
  for (size_t pass = 0; pass < passes; pass++)
    for (size_t at = 0; at < lines; at++)
      (void)data[at * line];
  return (now() - start) / (double)(passes * lines);
}

// A loop's arithmetic fills the core's window, so only a few such reads are under way at once.
static double scattered(const volatile char *data, size_t lines, size_t line) {
  static uint32_t seed;
  uint32_t last[OVERLAP] = {0};
  double start = now();
  for (uint32_t read = 0; read < READS; read += OVERLAP) {
#pragma clang loop unroll(full)
    for (int chain = 0; chain < OVERLAP; chain++) {
      uint32_t bits = ++seed * 2654435761u;
      bits = (bits ^ bits >> 15) * 2246822519u;
      last[chain] = data[((uint64_t)bits * lines >> 32) * line + last[chain]];
    }
  }
  return (now() - start) / READS;
}

static double least(double a, double b) { return a < b ? a : b; }

int main(int argc, char **argv) {
  double clock = 1e9;
  for (int round = 0; round < ROUNDS; round++)
    clock = least(clock, cycle());
  printf("%g\n", clock);

  size_t line = strtoull(argv[1], NULL, 10);
  for (int set = 2; set < argc; set++) {
    size_t bytes = strtoull(argv[set], NULL, 10);
    char *data = malloc(bytes);
    if (!data)
      return 1;
    memset(data, 1, bytes);
    double stream = 1e9, jump = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
      stream = least(stream, in_order(data, bytes / line, line));
      jump = least(jump, scattered(data, bytes / line, line));
    }
    printf("%g %g\n", stream, jump);
    free(data);
  }
  return 0;
}
