// Sorts points with a lambda and drops those in the same cell.
#include "../support.h"
#include <algorithm>
#include <vector>
enum { N = 100000 };
struct Point { int x, y; };
int main() {
  std::vector<Point> points(opaque(N));
  fill_ints(points.data(), 2 * points.size(), 1000);
  std::sort(points.begin(), points.end(), [](Point a, Point b) {
    return a.x != b.x ? a.x < b.x : a.y < b.y;
  });
  auto end = std::unique(points.begin(), points.end(), [](Point a, Point b) {
    return a.x == b.x && a.y / 8 == b.y / 8;
  });
  report_bytes(points.data(), (end - points.begin()) * sizeof(Point));
}
