// Looks keys up in a list and splices each hit to the front.
#include "../support.h"
#include <algorithm>
#include <list>
enum { N = 400, ROUNDS = 35000 };
int main() {
  std::list<std::pair<int, unsigned>> entries;
  for (int i = 0; i < N; i++) entries.emplace_back(i, 0);
  for (int r = 0; r < ROUNDS; r++) {
    int key = next_random() % (r % 3 ? N / 4 : N);
    auto it = std::find_if(entries.begin(), entries.end(), [key](auto &e) { return e.first == key; });
    it->second++;
    entries.splice(entries.begin(), entries, it);
  }
  uint64_t h = 0;
  for (auto [key, hits] : entries) h = h * 31 + key * hits;
  report(h);
}
