// Marches rays through the distance field of a few spheres and a floor.
#include "../support.h"

float sqrtf(float);
enum { N = 48, BALLS = 6, ROUNDS = 12 };
static float ball[BALLS][3], depth[N][N];

static float clearance(float x, float y, float z) {
  float least = y + 1;
  for (int b = 0; b < BALLS; b++) {
    float dx = x - 3 * (ball[b][0] - 1), dy = y - ball[b][1] + 1, dz = z - 3 * ball[b][2];
    float d = sqrtf(dx * dx + dy * dy + dz * dz) - 0.4f;
    if (d < least) least = d;
  }
  return least;
}

int main(void) {
  for (int t = 0; t < ROUNDS; t++) {
    fill_floats(ball, 3 * BALLS);
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) {
        float far = 0, step = 1;
        for (int k = 0; k < 40 && step > 0.01f && far < 10; k++)
          far += step = clearance(far * (j - N / 2) / N, far * (i - N / 2) / N, far * 0.8f);
        depth[i][j] += far;
      }
  }
  report_bytes(depth, sizeof depth);
}
