// C-like loops in C++.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

long taken;

namespace algebra {
class Grid {
public:
  explicit Grid(std::size_t side) : n(side), cells(side * side, 0.25) {}

  void absorb(const std::vector<double> &other) {
    for (std::size_t i = 0; i < n; ++i)
      for (std::size_t j = 0; j < n; ++j) {
        auto best{0.0};
        for (std::size_t k = 0; k < std::min(n, j + 4); ++k)
          best = std::max(best, std::abs(other[i * n + k] - other[k * n + j]));
        this->cells[i * n + j] += best + static_cast<double>(i);
      }
  }

  std::size_t n;
  std::vector<double> cells;
};
} // namespace algebra

static void outer(const std::vector<double> &x, std::vector<double> &y) {
  for (int i = 0; i < static_cast<int>(y.size()); i++)
    for (std::size_t j = 0; j < x.size(); j++)
      y[i] += x[j] * i;
}

int main() {
  for (std::size_t side : {1, 5, 19, 32}) {
    algebra::Grid grid(side);
    std::vector<double> other(side * side);
    double next = 0.1;
    std::generate(other.begin(), other.end(), [&] { return next = std::fmod(next * 7.3, 1.0); });
    grid.absorb(other);
    outer(other, grid.cells);
    for (double cell : grid.cells)
      std::printf("%a\n", cell);
  }
  std::fprintf(stderr, "%ld\n", taken);
}
