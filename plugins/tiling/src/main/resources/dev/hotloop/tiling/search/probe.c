/* Heads a copy of the user's file, in C or C++. It includes nothing, lest that change the file. */
extern int hl_clock(int, void *) __asm__("clock_gettime");
extern char *hl_getenv(const char *) __asm__("getenv");
extern int hl_open(const char *, int, ...) __asm__("open");
extern int hl_close(int) __asm__("close");
extern void *hl_mmap(void *, unsigned long, int, int, int, long) __asm__("mmap");

enum { HL_CALLS, HL_NANOS, HL_GUARDED, HL_HASH, HL_LONGEST, HL_SIZES };

/* A shared mapping outlives any end of the program, and serves its threads and children. */
__attribute__((unused)) static long *hl_record(long hl_offset) {
  static long *hl_records;
  if (!hl_records) {
    int hl_file = hl_open(hl_getenv("HOTLOOP_PROBE"), 2);
    hl_records = (long *)hl_mmap((void *)0, HL_BYTES, 3, 1, hl_file, 0);
    hl_close(hl_file);
  }
  return hl_records + hl_offset;
}

/* Reading the clock would swamp a small nest, so of many calls only a sample is timed. */
__attribute__((unused)) static long hl_weight(long hl_call) {
  return hl_call < 122 ? 1 : hl_call % 61 == 0 ? 61 : 0;
}

__attribute__((unused, noinline)) static long hl_now(void) {
  long hl_time[2];
  hl_clock(1, hl_time);
  return hl_time[0] * 1000000000 + hl_time[1];
}

__attribute__((unused)) static long hl_add(long *hl_field, long hl_amount) {
  return __atomic_fetch_add(hl_field, hl_amount, __ATOMIC_RELAXED);
}

/* Returns whether this call was the longest so far. */
__attribute__((unused)) static int hl_stop(long *hl_slot, long hl_call, long hl_start) {
  long hl_nanos;
  if (!hl_weight(hl_call))
    return 0;
  hl_nanos = hl_now() - hl_start;
  hl_add(hl_slot + HL_NANOS, hl_nanos * hl_weight(hl_call));
  if (hl_nanos <= hl_slot[HL_LONGEST])
    return 0;
  hl_slot[HL_LONGEST] = hl_nanos;
  return 1;
}

/* A long double has ten bytes of value on x86, and then padding. */
__attribute__((unused)) static unsigned long hl_mix(unsigned long hl_hash, const void *hl_element,
                                                    unsigned long hl_bytes) {
  unsigned long hl_words[2] = {0, 0};
  __builtin_memcpy(hl_words, hl_element, hl_bytes > 10 ? 10 : hl_bytes);
  hl_hash = (hl_hash ^ hl_words[0] ^ hl_words[1] << 7) * 0x9e3779b97f4a7c15ul;
  return hl_hash ^ hl_hash >> 29;
}
