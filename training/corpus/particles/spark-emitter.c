// Ages sparks, removes the dead by swapping, and emits new ones.
#include "../support.h"

enum { MOST = 5000, ROUNDS = 1000 };
typedef struct { float x, y, vx, vy; int life; } Spark;
static Spark spark[MOST];

int main(void) {
  int alive = 0;
  for (int t = 0; t < ROUNDS; t++) {
    for (int k = 0; k < 60 && alive < MOST; k++) {
      uint32_t r = next_random();
      spark[alive++] = (Spark){0, 0, (r & 255) - 127.5f, r >> 8 & 255, 20 + (r >> 16) % 100};
    }
    for (int i = 0; i < alive;) {
      Spark *s = &spark[i];
      s->x += s->vx, s->y += s->vy;
      s->vx *= 0.98f, s->vy -= 1;
      if (--s->life) i++;
      else *s = spark[--alive];
    }
  }
  report_bytes(spark, sizeof spark);
}
