// The nearest triangle that each ray hits.
#include "../support.h"

constexpr int N = 400, ROUNDS = 2500;
struct Vec { float x, y, z; };
static Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
static float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Vec cross(Vec a, Vec b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static Vec mesh[N][3];

int main() {
  double total = 0;
  fill_floats(mesh, 9 * N);
  for (int t = 0; t < ROUNDS; t++) {
    Vec ray;
    fill_floats(&ray, 3);
    float nearest = 100;
    for (auto &c : mesh) {
      Vec e = c[1] - c[0], f = c[2] - c[0], p = cross(ray, f), s = Vec{} - c[0];
      float det = dot(e, p);
      if (det < 1e-5f) continue;
      float u = dot(s, p) / det;
      if (u < 0 || u > 1) continue;
      Vec q = cross(s, e);
      float v = dot(ray, q) / det, far = dot(f, q) / det;
      if (v >= 0 && u + v <= 1 && far < nearest) nearest = far;
    }
    total += nearest;
  }
  report_double(total);
}
