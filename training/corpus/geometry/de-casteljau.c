// Evaluates Bezier curves by repeated interpolation.
#include "../support.h"

enum { ORDER = 8, SAMPLES = 200, ROUNDS = 1500 };
static double control[ORDER][2], curve[SAMPLES][2];

int main(void) {
  for (int t = 0; t < ROUNDS; t++) {
    fill_doubles(control, 2 * ORDER);
    for (int s = 0; s < SAMPLES; s++)
      for (int k = 0; k < 2; k++) {
        double p[ORDER], u = s / (SAMPLES - 1.0);
        for (int i = 0; i < ORDER; i++) p[i] = control[i][k];
        for (int level = ORDER - 1; level > 0; level--)
          for (int i = 0; i < level; i++) p[i] += u * (p[i + 1] - p[i]);
        curve[s][k] += p[0];
      }
  }
  report_bytes(curve, sizeof curve);
}
