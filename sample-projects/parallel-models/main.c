// Runs each kernel a few times at a small size, or with "NAME SIZE" one of them at that size.
#include "kernels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 5, STEPS = 20 };

static double *filled(long count) {
    double *values = malloc(count * sizeof *values);
    if (!values) {
        perror("malloc");
        exit(1);
    }
    for (long i = 0; i < count; i++)
        values[i] = i * 37 % 101 / 101.0;
    return values;
}

static double run_lu(void (*factorise)(double *, int), long n) {
    double *a = filled(n * n);
    for (long i = 0; i < n; i++)
        a[i * n + i] += n;
    for (int round = 0; round < ROUNDS; round++) {
        double *copy = memcpy(filled(n * n), a, n * n * sizeof *a);
        factorise(copy, n);
        a[n * n - 1] = copy[n * n - 1];
        free(copy);
    }
    double last = a[n * n - 1];
    free(a);
    return last;
}

static double run_lu_block(long n) { return run_lu(lu_block, n); }

static double run_lu_cyclic(long n) { return run_lu(lu_cyclic, n); }

static double run_triad(long n) {
    double *all = filled(3 * n);
    for (int round = 0; round < 4 * ROUNDS; round++)
        triad(all, all + n, all + 2 * n, round, n);
    double middle = all[n / 2];
    free(all);
    return middle;
}

static double run_histogram(long n) {
    long counts[BINS] = {0};
    unsigned char *bytes = (unsigned char *)filled(n / 8 + 1);
    for (int round = 0; round < ROUNDS; round++)
        histogram(counts, bytes, n);
    free(bytes);
    return counts[0];
}

static double run_stencil(long n) {
    double *grid = filled(n * n), *spare = filled(n * n);
    for (int round = 0; round < ROUNDS; round++)
        stencil(grid, spare, n, STEPS);
    double middle = grid[n * n / 2];
    free(grid);
    free(spare);
    return middle;
}

static const struct {
    const char *name;
    double (*run)(long);
    long size;
} KERNELS[] = {{"lu_block", run_lu_block, 400},      {"lu_cyclic", run_lu_cyclic, 400}, {"triad", run_triad, 1000000},
               {"histogram", run_histogram, 200000}, {"stencil", run_stencil, 400}};

int main(int argc, char **argv) {
    int ran = 0;
    for (size_t i = 0; i < sizeof KERNELS / sizeof *KERNELS; i++) {
        long size = argc > 2 ? atol(argv[2]) : KERNELS[i].size;
        if (size > 0 && (argc < 2 || strcmp(argv[1], KERNELS[i].name) == 0)) {
            printf("%s %.12g\n", KERNELS[i].name, KERNELS[i].run(size));
            ran++;
        }
    }
    if (!ran)
        fprintf(stderr, "usage: %s [lu_block|lu_cyclic|triad|histogram|stencil [SIZE]]\n", argv[0]);
    return ran ? 0 : 2;
}
