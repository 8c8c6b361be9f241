// Clips triangles against the four sides of a window and sums their areas.
#include "../support.h"

enum { N = 2000, ROUNDS = 40 };
static float shape[N][3][2];

static int clip(int n, float (*in)[2], float (*out)[2], int axis, float sign, float bound) {
  int m = 0;
  for (int i = 0; i < n; i++) {
    float *a = in[i], *b = in[(i + 1) % n], da = sign * (a[axis] - bound), db = sign * (b[axis] - bound);
    if (da >= 0) out[m][0] = a[0], out[m++][1] = a[1];
    if (da * db >= 0) continue;
    for (int k = 0; k < 2; k++) out[m][k] = a[k] + da / (da - db) * (b[k] - a[k]);
    m++;
  }
  return m;
}

int main(void) {
  double area = 0;
  fill_floats(shape, 6 * N);
  for (int t = 0; t < ROUNDS; t++)
    for (int s = 0; s < N; s++) {
      float p[16][2], q[16][2];
      int n = clip(clip(3, shape[s], p, 0, 1, 0.7f), p, q, 0, -1, 1.3f);
      n = clip(clip(n, q, p, 1, 1, 0.7f), p, q, 1, -1, 1.3f);
      for (int i = 0, j = n - 1; i < n; j = i++) area += q[j][0] * q[i][1] - q[i][0] * q[j][1];
    }
  report_double(area);
}
