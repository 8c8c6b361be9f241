// Moves particles, erases the expired ones and spawns more.
#include "../support.h"
#include <algorithm>
#include <vector>
enum { N = 3000, ROUNDS = 1300 };
struct Particle {
  float x, y, vx, vy;
  int life;
  void move(float dt) { x += vx * dt; y += vy * dt; vy -= 9.8f * dt; life--; }
};
int main() {
  std::vector<Particle> all;
  for (int r = 0; r < ROUNDS; r++) {
    while (all.size() < N) all.push_back({0, 1, r % 7 * 0.5f, 3.0f + r % 11, int(20 + next_random() % 200)});
    std::for_each(all.begin(), all.end(), [](Particle &p) { p.move(0.01f); });
    auto expired = [](const Particle &p) { return !p.life || p.y < 0; };
    all.erase(std::remove_if(all.begin(), all.end(), expired), all.end());
  }
  report_bytes(all.data(), all.size() * sizeof(Particle));
}
