// Input data and a checksum for the tiling kernels.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline double noise(size_t at, unsigned stream) {
  uint32_t bits = ((uint32_t)at + stream * 7919u) * 2654435761u;
  return (int32_t)((bits ^ bits >> 15) * 2246822519u) / 4294967296.0;
}

// Values from -0.5 to 0.5.
static inline void *doubles(size_t count, unsigned stream) {
  double *values = malloc(count * sizeof *values);
  for (size_t at = 0; at < count; at++)
    values[at] = noise(at, stream);
  return values;
}

static inline void *floats(size_t count, unsigned stream) {
  float *values = malloc(count * sizeof *values);
  for (size_t at = 0; at < count; at++)
    values[at] = (float)noise(at, stream);
  return values;
}

// Depends on every bit, and on its place.
static inline void print_checksum(const void *data, size_t bytes) {
  uint64_t sum = 0;
  for (size_t at = 0; at < bytes / 8; at++) {
    uint64_t word;
    memcpy(&word, (const char *)data + 8 * at, 8);
    sum += (word ^ word >> 29) * (2 * at + 0x9e3779b97f4a7c15u);
  }
  printf("%016" PRIx64 "\n", sum);
}
