/* Stands before preprocessed C or C++, so it includes nothing and gives the library's functions
   names of its own. Each outermost call appends a line to the file in HOTLOOP_CALLS. */
struct hotloop_time { long seconds, nanoseconds; };
struct hotloop_state { long depth, calls, start, counts[SLOTS][2]; };
__attribute__((weak)) struct hotloop_state hotloop_state;

extern int hotloop_clock(int, struct hotloop_time *) __asm__("clock_gettime");
extern char *hotloop_getenv(const char *) __asm__("getenv");
extern void *hotloop_fopen(const char *, const char *) __asm__("fopen");
extern int hotloop_fprintf(void *, const char *, ...) __asm__("fprintf");
extern int hotloop_fclose(void *) __asm__("fclose");

static long hotloop_now(void) {
    struct hotloop_time time;
    hotloop_clock(1 /* CLOCK_MONOTONIC */, &time);
    return time.seconds * 1000000000 + time.nanoseconds;
}

static int hotloop_enter(void) {
    if (__atomic_fetch_add(&hotloop_state.depth, 1, __ATOMIC_SEQ_CST) == 0) {
        __builtin_memset(hotloop_state.counts, 0, sizeof hotloop_state.counts);
        hotloop_state.start = hotloop_now();
    }
    return 0;
}

static void hotloop_leave(int *call) {
    if (__atomic_sub_fetch(&hotloop_state.depth, 1, __ATOMIC_SEQ_CST) == 0 && hotloop_state.calls++ < 1000) {
        long elapsed = hotloop_now() - hotloop_state.start;
        void *file = hotloop_fopen(hotloop_getenv("HOTLOOP_CALLS"), "a");
        int slot;
        if (!file) return;
        hotloop_fprintf(file, "%ld", elapsed);
        for (slot = 0; slot < SLOTS; slot++) hotloop_fprintf(file, " %ld %ld", hotloop_state.counts[slot][0], hotloop_state.counts[slot][1]);
        hotloop_fprintf(file, "\n");
        hotloop_fclose(file);
    }
}

static int hotloop_count(int slot, int inner) {
    hotloop_state.counts[slot][inner]++;
    return 0;
}

/* The first value counts, which for an argument is the outermost call's. */
static void hotloop_value(int slot, long value) {
    if (hotloop_state.counts[slot][0] == 0) {
        hotloop_state.counts[slot][0] = 1;
        hotloop_state.counts[slot][1] = value;
    }
}
