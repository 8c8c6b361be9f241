// Solves a dense, symmetric, positive definite system by conjugate gradients.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define UNKNOWNS 1200
#define ITERATIONS 200

static uint64_t seed = 2;

static uint32_t random_bits(void) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(seed >> 32);
}

static double uniform(void) { return random_bits() / 4294967296.0; }

static uint64_t checksum(const void *data, size_t bytes) {
  uint64_t sum = 1;
  for (size_t at = 0; at + 4 <= bytes; at += 4) {
    uint32_t word;
    memcpy(&word, (const char *)data + at, 4);
    sum = (sum ^ word) * 0x9e3779b97f4a7c15u;
    sum ^= sum >> 29;
  }
  return sum;
}

static void *allocate(size_t bytes) {
  void *memory = calloc(1, bytes);
  if (!memory) {
    fputs("out of memory\n", stderr);
    exit(1);
  }
  return memory;
}

static double dot(int n, const double *x, const double *y) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += x[i] * y[i];
  return sum;
}

static void multiply(int n, const double *A, const double *x, double *y) {
  for (int i = 0; i < n; i++) {
    y[i] = 0;
    for (int j = 0; j < n; j++)
      y[i] += A[i * n + j] * x[j];
  }
}

// x starts at zero, so the first residual is the right-hand side.
static void solve(int n, const double *A, double *x, double *r, double *p, double *Ap) {
  for (int i = 0; i < n; i++)
    p[i] = r[i];
  double rr = dot(n, r, r);
  for (int step = 0; step < ITERATIONS; step++) {
    multiply(n, A, p, Ap);
    double alpha = rr / dot(n, p, Ap);
    for (int i = 0; i < n; i++) {
      x[i] += alpha * p[i];
      r[i] -= alpha * Ap[i];
    }
    double next = dot(n, r, r);
    for (int i = 0; i < n; i++)
      p[i] = r[i] + next / rr * p[i];
    rr = next;
  }
}

int main(void) {
  int n = UNKNOWNS;
  double *A = allocate(sizeof(double) * n * n);
  double *x = allocate(sizeof(double) * n), *r = allocate(sizeof(double) * n);
  double *p = allocate(sizeof(double) * n), *Ap = allocate(sizeof(double) * n);
  // The covariance of a random walk seen through noise.
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++)
      A[i * n + j] = 1 + (i < j ? i : j);
    A[i * n + i] += 0.1 * uniform();
    r[i] = uniform() - 0.5;
  }
  solve(n, A, x, r, p, Ap);
  printf("%016" PRIx64 "\n", checksum(x, sizeof(double) * n));
  free(A), free(x), free(r), free(p), free(Ap);
  return 0;
}
