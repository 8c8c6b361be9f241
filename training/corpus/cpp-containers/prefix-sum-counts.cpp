// Counts the subarrays with a given sum through a hash map of prefix sums.
#include "../support.h"
#include <unordered_map>
enum { N = 20000, ROUNDS = 55 };
static int step[N];
int main() {
  fill_ints(step, N, 201);
  std::unordered_map<int, int> seen;
  uint64_t count = 0;
  for (int target = 0; target < ROUNDS; target++) {
    for (auto &entry : seen) entry.second = 0;
    int sum = 0;
    for (int s : step) {
      seen[sum]++;
      sum += s - 100;
      auto it = seen.find(sum - target);
      if (it != seen.end()) count += it->second;
    }
  }
  report(count);
}
