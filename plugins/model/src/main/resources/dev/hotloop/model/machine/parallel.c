// Prints a name and a value on each line: bandwidths, and the costs of OpenMP's constructs.
// The arguments are the sizes of the caches in bytes, nearest first.
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 13, LEAST_ELEMENTS = 1 << 22, CHAINS = 48, ROWS = 256, ROW = 250, MOST_ROW_THREADS = 64 };

// A triad holds 24 bytes for each element and moves 32, since the line that it writes is read first.
enum { HELD = 24, MOVED = 32 };

static const double MOST_BYTES = 384 << 20;
static double *data;
static volatile long counter;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

static int rising(const void *a, const void *b) { return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b); }

// The seconds of one of `count` repetitions. The lower quartile, since other programs can only add to a time.
static double typical(void (*work)(long, int), long count, int threads) {
  double seconds[ROUNDS];
  for (int round = -1; round < ROUNDS; round++) {
    double start = now();
    work(count, threads);
    if (round >= 0)
      seconds[round] = (now() - start) / count;
  }
  qsort(seconds, ROUNDS, sizeof *seconds, rising);
  return seconds[ROUNDS / 4];
}

static long elements;

static void triad(long passes, int threads) {
  long n = elements;
  double *a = data, *b = a + n + 8, *c = b + n + 8;
#pragma omp parallel num_threads(threads)
  for (long pass = 0; pass < passes; pass++) {
#pragma omp for schedule(static) nowait
    for (long i = 0; i < n; i++)
      a[i] = b[i] + 3 * c[i];
  }
}

static double bandwidth(double bytes, int threads) {
  elements = (long)(bytes / HELD) / 8 * 8;
  return MOVED * elements / typical(triad, LEAST_ELEMENTS / elements + 1, threads);
}

static void forks(long count, int threads) {
  for (long i = 0; i < count; i++) {
#pragma omp parallel num_threads(threads)
    __asm__ volatile("");
  }
}

static void barriers(long count, int threads) {
#pragma omp parallel num_threads(threads)
  for (long i = 0; i < count; i++) {
#pragma omp barrier
  }
}

static void locks(long count, int threads) {
#pragma omp parallel for num_threads(threads)
  for (long i = 0; i < count; i++) {
#pragma omp critical
    counter++;
  }
}

static void atomics(long count, int threads) {
#pragma omp parallel for num_threads(threads)
  for (long i = 0; i < count; i++) {
#pragma omp atomic
    counter++;
  }
}

static void dispatches(long count, int threads) {
#pragma omp parallel for schedule(dynamic) num_threads(threads)
  for (long i = 0; i < count; i++)
    __asm__ volatile("");
}

static int rows_in_turn;

static void rows(long passes, int threads) {
#pragma omp parallel num_threads(threads)
  for (long pass = 0; pass < passes; pass++) {
#pragma omp for schedule(static, rows_in_turn)
    for (int row = 0; row < ROWS * threads; row++)
      for (int i = 0; i < ROW; i++)
        data[row * ROW + i] += 1;
  }
}

// What each row costs more when the rows are dealt round than when they are owned in blocks.
static double border(int threads) {
  rows_in_turn = ROWS;
  double in_blocks = typical(rows, 50, threads);
  rows_in_turn = 1;
  return fmax(0, typical(rows, 50, threads) - in_blocks) / ROWS;
}

static void multiply_adds(long count, int threads) {
  double sums[CHAINS] = {0};
  for (long i = 0; i < count; i++) {
    for (int chain = 0; chain < CHAINS; chain++)
      sums[chain] = sums[chain] * 0.999 + (chain + 1);
  }
  for (int chain = 0; chain < CHAINS; chain++)
    data[chain] = sums[chain];
}

// Whenever another program takes a core, all threads wait for it. So the quickest short run counts.
static double quickest(void (*work)(long, int), int threads) {
  double least = INFINITY;
  for (int round = 0; round < 12; round++)
    least = fmin(least, typical(work, 100, threads));
  return least;
}

static void print_by_doublings(const char *name, void (*work)(long, int), int cores) {
  double alone = quickest(work, 1);
  double step = cores > 1 ? (quickest(work, cores) - alone) / log2(cores) : alone;
  printf("t_%s %g\nt_%s_step %g\n", name, alone, name, fmax(step, 0));
}

// The share of all cores that this program gets when it asks for them.
static double share_of(int cores) {
  clock_t used = clock();
  double start = now();
#pragma omp parallel num_threads(cores)
  while (now() < start + 0.2) {
  }
  return (double)(clock() - used) / CLOCKS_PER_SEC / cores / (now() - start);
}

static void print_by_company(const char *name, void (*work)(long, int), int cores) {
  printf("t_%s %g\nt_%s_shared %g\n", name, typical(work, 80000, 1), name, typical(work, 80000, cores));
}

// Called several times, and the least counts: a virtual machine's cores are far apart for seconds at a time.
static void print_costs(int cores) {
  print_by_doublings("fork", forks, cores);
  print_by_doublings("barrier", barriers, cores);
  print_by_company("lock", locks, cores);
  print_by_company("atomic", atomics, cores);
  print_by_company("dispatch", dispatches, cores);
  printf("t_border %g\n", border(cores < MOST_ROW_THREADS ? cores : MOST_ROW_THREADS));
}

int main(int argc, char **argv) {
  int cores = omp_get_num_procs(), levels = argc - 1;
  double last = atof(argv[levels]), most = fmin(fmax(6 * last, 64 << 20), MOST_BYTES);
  data = malloc((size_t)most + 4096);
  if (!data)
    return 1;
#pragma omp parallel for num_threads(cores)
  for (long i = 0; i < (long)most / 8 + 512; i++)
    data[i] = 1;

  double share = share_of(cores), nearer = INFINITY, start = last;
  print_costs(cores);
  for (int level = 2; level <= levels; level++) {
    start = fmin(4 * atof(argv[level - 1]), atof(argv[level]) / 2);
    nearer = fmin(nearer, bandwidth(start, 1));
    printf("l%d_bandwidth %g\n", level, nearer);
  }
  double core = fmin(nearer, bandwidth(most, 1));
  printf("core_bandwidth %g\nmemory_bandwidth %g\n", core, fmax(core, bandwidth(most, cores)));

  print_costs(cores);

  // Others share the last cache, above all in a virtual machine. A program has as much of it as
  // the working set whose time is halfway between the cache's and memory's.
  double kept = start;
  while (kept < last && kept * 1.25 < most && 1 / bandwidth(kept, 1) < (1 / nearer + 1 / core) / 2)
    kept *= 1.25;
  printf("l%d_bytes %.0f\n", levels, fmin(kept, last));

  printf("peak_flops %g\n", 2 * CHAINS / typical(multiply_adds, 200000, 1));
  print_costs(cores);
  printf("share %g\n", fmin(share, share_of(cores)));
  return 0;
}
