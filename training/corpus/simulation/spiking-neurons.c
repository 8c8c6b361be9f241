// A network of Izhikevich neurons that pass on their spikes.
#include "../support.h"

enum { N = 500, ROUNDS = 3000 };
static float volts[N], recovery[N], input[N], drive[N], synapse[N][N];
static int spikes[N];

int main(void) {
  fill_floats(drive, N);
  fill_floats(synapse, N * N);
  for (int i = 0; i < N; i++) volts[i] = -65, recovery[i] = -13;
  for (int t = 0; t < ROUNDS; t++) {
    for (int i = 0; i < N; i++) {
      volts[i] += 0.5f * ((0.04f * volts[i] + 5) * volts[i] + 140 - recovery[i] + input[i]);
      recovery[i] += 0.01f * (0.2f * volts[i] - recovery[i]);
      input[i] = 10 * drive[i];
    }
    for (int i = 0; i < N; i++) {
      if (volts[i] < 30) continue;
      volts[i] = -65, recovery[i] += 8, spikes[i]++;
      for (int j = 0; j < N; j++) input[j] += synapse[i][j] - 1;
    }
  }
  report_bytes(spikes, sizeof spikes);
}
