// Cheapest paths across a grid with a priority queue.
#include "../support.h"
#include <queue>
#include <vector>
enum { SIDE = 120, ROUNDS = 8 };
struct Visit {
  int cost, at;
  bool operator<(const Visit &other) const { return cost > other.cost; }
};
int main() {
  std::vector<int> toll(SIDE * SIDE);
  fill_ints(toll.data(), toll.size(), 100);
  for (int r = 0; r < ROUNDS; r++) {
    std::vector<int> best(toll.size(), 1 << 30);
    std::priority_queue<Visit> open;
    for (open.push({0, r}); !open.empty();) {
      Visit v = open.top();
      open.pop();
      for (int step : {1, -1, +SIDE, -SIDE}) {
        size_t to = v.at + step;
        if (to < toll.size() && v.cost + toll[to] < best[to])
          open.push({best[to] = v.cost + toll[to], int(to)});
      }
    }
    report_bytes(best.data(), best.size() * sizeof(int));
  }
}
