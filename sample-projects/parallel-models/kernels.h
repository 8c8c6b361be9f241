#pragma once

enum { BINS = 256 };

void lu_block(double *a, int n);
void lu_cyclic(double *a, int n);
void triad(double *a, const double *b, const double *c, double factor, long n);
void histogram(long *counts, const unsigned char *bytes, long n);
void stencil(double *grid, double *spare, int n, int steps);
