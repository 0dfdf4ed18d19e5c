// The linear spread model (Eq. 8) by plain thinning against the current total rate.
// usage: linear-thinning lambdaPlus lambdaMinus alpha beta horizon replicas
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static uint64_t s0 = 0x9E3779B97F4A7C15ull, s1 = 0xD1B54A32D192ED03ull;
static inline double uniform(void) {  // xoroshiro128+
  uint64_t a = s0, b = s1, r = a + b;
  b ^= a; s0 = ((a << 24) | (a >> 40)) ^ b ^ (b << 16); s1 = (b << 37) | (b >> 27);
  return ((r >> 11) + 0.5) * 0x1p-53;
}

int main(int argc, char **v) {
  if (argc != 7) return 2;
  double opening = atof(v[1]), closing = atof(v[2]), alpha = atof(v[3]), beta = atof(v[4]), horizon = atof(v[5]);
  int replicas = atoi(v[6]);
  long events = 0;
  clock_t start = clock();
  for (int r = 0; r < replicas; r++) {
    long spread = 1;
    for (double t = 0, x = 0;;) {
      double down = spread > 1 ? closing : 0, total = opening + alpha * x + down, wait = -log(uniform()) / total;
      t += wait;
      if (t > horizon) break;
      x *= exp(-beta * wait);
      double u = uniform() * total;
      if (u < down) { spread--; events++; }
      else if (u < down + opening + alpha * x) { spread++; x += beta; events++; }
    }
  }
  printf("{\"events\":%ld,\"msPerReplica\":%.4f}\n", events / replicas, 1000.0 * (clock() - start) / CLOCKS_PER_SEC / replicas);
}
