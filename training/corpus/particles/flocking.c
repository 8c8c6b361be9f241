// Birds that align with and draw towards those in sight.
#include "../support.h"

enum { N = 350, ROUNDS = 48 };
typedef struct { float x, y, vx, vy; } Bird;
static Bird flock[N];

static void steer(Bird *b) {
  Bird sum = {0};
  int seen = 0;
  for (const Bird *o = flock; o < flock + N; o++) {
    float dx = o->x - b->x, dy = o->y - b->y;
    if (dx * dx + dy * dy < 0.04f) seen++, sum.x += dx, sum.y += dy, sum.vx += o->vx, sum.vy += o->vy;
  }
  b->vx += 0.05f * ((sum.x + sum.vx) / seen - b->vx);
  b->vy += 0.05f * ((sum.y + sum.vy) / seen - b->vy);
}

int main(void) {
  fill_floats(flock, 4 * N);
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < N; i++) steer(&flock[i]);
    for (int i = 0; i < N; i++) flock[i].x += 0.01f * flock[i].vx, flock[i].y += 0.01f * flock[i].vy;
  }
  report_bytes(flock, sizeof flock);
}
