// What every corpus program is linked with. It is compiled apart, so the optimiser cannot see through it.
#ifndef CORPUS_SUPPORT_H
#define CORPUS_SUPPORT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Returns its argument, which the compiler then no longer knows.
int opaque(int value);

// Zeroed memory that aliases nothing else. The program ends if there is none.
__attribute__((malloc, returns_nonnull)) void *allocate(size_t bytes);

// One fixed pseudo-random sequence feeds all of these.
uint32_t next_random(void);
void fill_doubles(void *values, size_t count);                // in [0.5, 1.5)
void fill_floats(void *values, size_t count);                 // in [0.5, 1.5)
void fill_ints(void *values, size_t count, uint32_t bound);   // 32 bits each, in [0, bound)
void fill_bytes(void *values, size_t count, uint32_t bound);  // in [0, bound), bound at most 256
void fill_text(char *text, size_t count);                     // lower-case words, spaces and new lines; no final zero

// Each prints a line that depends on every bit it is given.
void report(uint64_t value);
void report_double(double value);
void report_bytes(const void *data, size_t bytes);

#ifdef __cplusplus
}
#endif
#endif
