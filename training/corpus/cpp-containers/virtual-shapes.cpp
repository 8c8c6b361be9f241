// Counts the shapes that cover each point through virtual calls.
#include "../support.h"
#include <vector>
enum { N = 300, ROUNDS = 9000 };
struct Shape {
  float p[3];
  Shape() { fill_floats(p, 3); }
  virtual bool covers(float x, float y) const = 0;
};
struct Disc : Shape {
  bool covers(float x, float y) const override {
    return (x - p[0]) * (x - p[0]) + (y - p[1]) * (y - p[1]) < p[2] / 9;
  }
};
struct Square : Shape {
  bool covers(float x, float y) const override {
    return x > p[0] && y > p[1] && x < p[0] + 1 && y < p[1] + 1;
  }
};
struct HalfPlane : Shape {
  bool covers(float x, float y) const override { return x * p[0] - y * p[1] > p[2] - 1; }
};
int main() {
  std::vector<Shape *> shapes;
  for (int i = 0; i < N; i++) {
    int kind = next_random() % 3;
    shapes.push_back(kind == 0 ? static_cast<Shape *>(new Disc) : kind == 1 ? new Square : nullptr);
    if (!shapes.back()) shapes.back() = new HalfPlane;
  }
  uint64_t count = 0;
  for (int r = 0; r < ROUNDS; r++)
    for (const Shape *s : shapes) count += s->covers(0.5f + r % 100 * 0.01f, 0.5f + float(r) / ROUNDS);
  report(count);
}
