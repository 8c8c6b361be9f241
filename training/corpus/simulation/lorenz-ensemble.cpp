// Classical Runge-Kutta steps for an ensemble of Lorenz systems.
#include "../support.h"

constexpr int MEMBERS = 256, ROUNDS = 2000;
struct State {
  double x, y, z;
  State operator+(State o) const { return {x + o.x, y + o.y, z + o.z}; }
  State operator*(double s) const { return {x * s, y * s, z * s}; }
};

template <class Slope> State advance(State s, double h, Slope f) {
  State a = f(s), b = f(s + a * (h / 2)), c = f(s + b * (h / 2)), d = f(s + c * h);
  return s + (a + (b + c) * 2 + d) * (h / 6);
}

int main() {
  static State ensemble[MEMBERS];
  auto lorenz = [](State s) {
    return State{10 * (s.y - s.x), s.x * (28 - s.z) - s.y, s.x * s.y - 2.67 * s.z};
  };
  fill_doubles(ensemble, 3 * MEMBERS);
  for (State &s : ensemble)
    for (int t = 0; t < ROUNDS; t++) s = advance(s, 0.005, lorenz);
  report_bytes(ensemble, sizeof ensemble);
}
