// Scales a table's rows and columns in turn until each sums to one.
#include "../support.h"

enum { ROUNDS = 30 };

static void balance(size_t rows, size_t cols, double *a) {
  for (size_t i = 0; i < rows; i++) {
    double sum = 0;
    for (size_t j = 0; j < cols; j++) sum += a[i * cols + j];
    for (size_t j = 0; j < cols; j++) a[i * cols + j] /= sum;
  }
  for (size_t j = 0; j < cols; j++) {
    double sum = 0;
    for (size_t i = 0; i < rows; i++) sum += a[i * cols + j];
    for (size_t i = 0; i < rows; i++) a[i * cols + j] /= sum;
  }
}

int main(void) {
  size_t rows = opaque(310), cols = opaque(250);
  double *a = allocate(8 * rows * cols);
  fill_doubles(a, rows * cols);
  for (int t = 0; t < ROUNDS; t++) balance(rows, cols, a);
  report_bytes(a, 8 * rows * cols);
}
