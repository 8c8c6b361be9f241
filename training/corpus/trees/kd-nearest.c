// Nearest neighbours in a k-d tree.
#include "../support.h"
enum { N = 5000, DIMENSIONS = 3, ROUNDS = 14000 };
static float point[N][DIMENSIONS];
static int child[N][2];
static void nearest(int n, int axis, const float *q, float *best) {
  float d = 0, gap = q[axis] - point[n][axis];
  for (int k = 0; k < DIMENSIONS; k++) d += (q[k] - point[n][k]) * (q[k] - point[n][k]);
  if (d < *best) *best = d;
  if (child[n][gap > 0]) nearest(child[n][gap > 0], (axis + 1) % DIMENSIONS, q, best);
  if (child[n][gap <= 0] && gap * gap < *best) nearest(child[n][gap <= 0], (axis + 1) % DIMENSIONS, q, best);
}
int main(void) {
  fill_floats(point, N * DIMENSIONS);
  for (int i = 1; i < N; i++)
    for (int n = 0, axis = 0; n != i; axis = (axis + 1) % DIMENSIONS) {
      int *link = &child[n][point[i][axis] > point[n][axis]];
      if (!*link) *link = i;
      n = *link;
    }
  double sum = 0;
  for (int r = 0; r < ROUNDS; r++) {
    float q[DIMENSIONS], best = 9;
    fill_floats(q, DIMENSIONS);
    nearest(0, 0, q, &best);
    sum += best;
  }
  report_double(sum);
}
