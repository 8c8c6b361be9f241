// Pushes charged particles through a magnetic field with the Boris rotation.
#include "../support.h"

constexpr int N = 4000, ROUNDS = 400;
struct Vec {
  float x, y, z;
  Vec operator+(Vec o) const { return {x + o.x, y + o.y, z + o.z}; }
  Vec operator*(float s) const { return {x * s, y * s, z * s}; }
  Vec cross(Vec o) const { return {y * o.z - z * o.y, z * o.x - x * o.z, x * o.y - y * o.x}; }
  float square() const { return x * x + y * y + z * z; }
};
static struct { Vec at, speed, field; } ions[N];

int main() {
  fill_floats(ions, 9 * N);
  for (int t = 0; t < ROUNDS; t++)
    for (auto &ion : ions) {
      Vec turn = ion.field * 0.1f, half = ion.speed + ion.speed.cross(turn);
      ion.speed = ion.speed + half.cross(turn * (2 / (1 + turn.square())));
      ion.at = ion.at + ion.speed * 0.01f;
    }
  report_bytes(ions, sizeof ions);
}
