// Sliding-window maxima with a deque.
#include "../support.h"
#include <deque>
enum { N = 30000, ROUNDS = 28 };
template <class T> double maxima(const T *values, int n, int width) {
  std::deque<int> window;
  double sum = 0;
  for (int i = 0; i < n; i++) {
    while (!window.empty() && values[window.back()] <= values[i]) window.pop_back();
    window.push_back(i);
    if (window.front() <= i - width) window.pop_front();
    sum += values[window.front()];
  }
  return sum;
}
int main() {
  static float values[N];
  fill_floats(values, N);
  for (int r = 0; r < ROUNDS; r++) report_double(maxima(values, opaque(N), 5 + 3 * r));
}
