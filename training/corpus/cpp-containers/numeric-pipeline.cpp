// Differences, clamps, scans and correlates a series with the numeric algorithms.
#include "../support.h"
#include <numeric>
#include <vector>
enum { N = 4000, ROUNDS = 2400 };
int main() {
  std::vector<unsigned> series(opaque(N)), change(series.size());
  fill_ints(series.data(), series.size(), 5000);
  uint64_t total = 0;
  for (unsigned r = 0; r < ROUNDS; r++) {
    std::adjacent_difference(series.begin(), series.end(), change.begin(), [r](unsigned a, unsigned b) {
      return (a > b ? a - b : b - a) ^ r;
    });
    for (unsigned &c : change) c = c > 3000 ? 3000 : c;
    std::partial_sum(change.begin(), change.end(), series.begin());
    total = std::inner_product(series.begin(), series.end(), change.begin(), total);
  }
  report(total);
}
