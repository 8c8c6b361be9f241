// Stochastic gradient descent on user and item factors.
#include "../support.h"

enum { USERS = 150, ITEMS = 200, R = 32, ROUNDS = 10 };
static float user[USERS][R], item[ITEMS][R];
static uint8_t stars[USERS][ITEMS];

int main(void) {
  fill_floats(user, USERS * R);
  fill_floats(item, ITEMS * R);
  fill_bytes(stars, sizeof stars, 6);
  for (int t = 0; t < ROUNDS; t++)
    for (int u = 0; u < USERS; u++)
      for (int i = 0; i < ITEMS; i++) {
        if (!stars[u][i]) continue;
        float error = stars[u][i];
        for (int k = 0; k < R; k++) error -= user[u][k] * item[i][k];
        for (int k = 0; k < R; k++) {
          float old = user[u][k];
          user[u][k] += 0.002f * error * item[i][k];
          item[i][k] += 0.002f * error * old;
        }
      }
  report_bytes(user, sizeof user);
}
