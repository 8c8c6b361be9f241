// Loops as people write them. Every function must be transformed, and keep every bit.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

long taken;

#define REAL double
#define SIDE 37
#define AT(a, i, j) a[(i) * n + (j)]
#define CELL a[i * n + j]
#define LEAST(a, b) ((a) < (b) ? (a) : (b))
#define EACH(i, n) for (int i = 0; i < (n); i++)

struct matrix {
  int rows, columns;
  double *data;
};

struct body {
  double place, force;
};

static double fixed[SIDE][SIDE], turned[SIDE][SIDE];

static double squared(double x) { return x * x; }

static void flat(int n, double *a, double *b, double *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      REAL sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}

static void unsigned_counters(int size, double *a, double *b, double *c) {
  size_t n = (size_t)size;
  for (size_t i = 1; i < n; ++i)
    for (size_t k = n; k-- > 0;)
      for (unsigned j = 0; j != i; j++)
        c[i * n + j] += a[k * n + i - 1] * b[j * n + k] + (double)(j - 3u);
}

static void variable_length(int n, double *x, double *y, double *z) {
  double(*a)[n] = (void *)x, (*b)[n] = (void *)y, (*c)[n] = (void *)z;
  int i, j, k;
  for (i = n - 1; i >= 0; i--) {
    for (j = 0; j <= i; j++)
      c[i][j] *= 0.5;
    for (k = 0; k < n; k += 2)
      for (j = 0; j < LEAST(i + 3, n); j++)
        c[i][j] += a[k][i] * b[k][j];
  }
}

static void macros(int n, double *a, double *b, double *c) {
  EACH(i, n) EACH(j, n) EACH(k, n) AT(c, i, j) += AT(b, k, j) * sqrt(fabs(CELL));
}

static void aliases(int n, double *a, double *b, double *c) {
  for (int y = 1; y < n - 1; y++) {
    const double *row = a + y * n;
    for (int x = 1; x < n - 1; x++) {
      int at = y * n + x;
      double left = row[x - 1], right = row[x + 1];
      b[at] = squared(left - right) + a[at - n] + at;
    }
  }
  for (int y = 1; y < n - 2; y++)
    for (int x = 0; x < n; x++)
      if (x > y || x == 0)
        c[y * n + x] = b[(y + 1) * n + x];
      else if (b[y * n + x] > 40)
        c[y * n + x] = x > 1 ? b[y * n + x - 2] : 0;
}

static void members(int n, double *a, double *b, double *c) {
  struct matrix left = {n, n, a}, right = {n, n, b}, *in = &left, *other = &right;
  for (int i = 0; i < in->rows; i++)
    for (int j = 0; j < other->columns; j++)
      for (int k = 0; k < in->columns; k++)
        *(c + i * n + j) += in->data[i * in->columns + k] * other->data[k * other->columns + j];
}

static void structures(int n, double *a, double *b, double *c) {
  struct body *bodies = (struct body *)c;
  for (int i = 0; i < n / 2; i++)
    for (int j = 0; j < n / 2; j++) {
      double gap = bodies[j].place - bodies[i].place;
      bodies[i].force += gap * a[j] + b[i];
    }
}

static void sweeps(int n, double *a, double *b, double *c) {
  for (int t = 0; t < 5; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        b[i * n + j] = 0.3 * (a[(i - 1) * n + j] + a[i * n + j + 1] + c[j]);
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        a[i * n + j] = 0.3 * (b[(i + 1) * n + j] + b[i * n + j - 1]);
  }
}

static void factors(int n, double *a, double *b, double *c) {
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++) {
      a[i * n + k] /= 50 + a[k * n + k];
      for (int j = k + 1; j < n; j++)
        a[i * n + j] -= a[i * n + k] * a[k * n + j];
    }
  (void)b, (void)c;
}

static void normalises(int n, double *a, double *b, double *c) {
  double total = 1;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      total += b[j * n + i] = a[j * n + i] + c[i];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      b[j * n + i] /= total;
  c[0] = total;
}

static void constants(int n, double *a, double *b, double *c) {
  for (int i = 0; i < SIDE; i++)
    for (int j = 0; j < SIDE; j++)
      turned[j][SIDE - 1 - i] = fixed[i][j] + i * 0.5 + n;
  c[0] = turned[3][5] + a[0] + b[0];
  memcpy(fixed, turned, sizeof fixed);
}

typedef void kernel(int, double *, double *, double *);

static double *filled(int n, unsigned seed) {
  double *values = malloc(sizeof(double) * (size_t)(n * n));
  int at = n * n;
  while (at-- > 0)
    values[at] = (seed = seed * 1103515245u + 12345u) / 4294967296.0;
  return values;
}

static void print(int n, double *values) {
  unsigned long hash = 0;
  size_t at = sizeof(double) * (size_t)(n * n);
  while (at-- > 0)
    hash = hash * 1000003 + ((unsigned char *)values)[at];
  printf(" %lx", hash);
  free(values);
}

// The last round passes one array twice.
static void try_all(kernel *run) {
  static const int sizes[] = {1, 2, 3, 7, 16, 17, 33, 50, 9};
  int round = 0;
  while (round < 9) {
    int n = sizes[round++];
    double *a = filled(n, 1), *b = filled(n, 2), *c = filled(n, 3);
    run(n, a, b, round == 9 ? a : c);
    print(n, a), print(n, b), print(n, c);
  }
  fprintf(stderr, "%ld\n", taken);
  taken = 0;
  puts("");
}

int main(void) {
  try_all(flat), try_all(unsigned_counters), try_all(variable_length), try_all(macros);
  try_all(aliases), try_all(members), try_all(structures), try_all(sweeps), try_all(factors);
  try_all(normalises), try_all(constants);
  return 0;
}
