// Powers of a Markov matrix held as a vector of vectors.
#include "../support.h"
#include <vector>
enum { SIZE = 70, ROUNDS = 45 };
using Matrix = std::vector<std::vector<double>>;
static Matrix operator*(const Matrix &a, const Matrix &b) {
  Matrix c(a.size(), std::vector<double>(b[0].size()));
  for (size_t i = 0; i < a.size(); i++)
    for (size_t j = 0; j < b[0].size(); j++)
      for (size_t k = 0; k < b.size(); k++) c[i][j] += a[i][k] * b[k][j];
  return c;
}
int main() {
  Matrix step(SIZE, std::vector<double>(SIZE));
  for (auto &row : step) {
    fill_doubles(row.data(), row.size());
    double sum = 0;
    for (double v : row) sum += v;
    for (double &v : row) v /= sum;
  }
  Matrix power = step;
  for (int r = 0; r < ROUNDS; r++) power = power * step;
  for (auto &row : power) report_bytes(row.data(), row.size() * sizeof(double));
}
