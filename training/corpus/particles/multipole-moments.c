// The complex multipole moments of clusters of charges in a plane.
#include "../support.h"

enum { BOXES = 64, PER = 50, ORDER = 14, ROUNDS = 120 };
static struct { double x, y, q; } source[BOXES][PER];
static double moment[BOXES][ORDER][2];

int main(void) {
  fill_doubles(source, 3 * BOXES * PER);
  for (int t = 0; t < ROUNDS; t++)
    for (int b = 0; b < BOXES; b++)
      for (int p = 0; p < PER; p++) {
        double re = source[b][p].q, im = 0, x = source[b][p].x - 1, y = source[b][p].y - 1;
        for (int k = 0; k < ORDER; k++) {
          moment[b][k][0] += re, moment[b][k][1] += im;
          double turned = re * x - im * y;
          im = re * y + im * x;
          re = turned;
        }
      }
  report_bytes(moment, sizeof moment);
}
