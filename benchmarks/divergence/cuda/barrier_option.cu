// Monte Carlo paths of a down-and-out call.
#include <cuda_runtime.h>

struct Contract {
    float spot, strike, barrier, rate, volatility, years;
};

__device__ float next_uniform(unsigned &state) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return ((state >> 8) + 1) * (1.0f / 16777216.0f);
}

__device__ float next_normal(unsigned &state) {
    float radius = sqrtf(-2.0f * logf(next_uniform(state)));
    return radius * cosf(6.2831853f * next_uniform(state));
}

__global__ void barrier_option(float *payoffs, const unsigned *seeds, int paths, int steps, Contract c) {
    int path = blockIdx.x * blockDim.x + threadIdx.x;
    if (path >= paths)
        return;

    unsigned state = seeds[path];
    float dt = c.years / steps;
    float drift = (c.rate - 0.5f * c.volatility * c.volatility) * dt;
    float diffusion = c.volatility * sqrtf(dt);
    float price = c.spot;
    bool alive = true;
    for (int t = 0; t < steps; t++) {
        price *= expf(drift + diffusion * next_normal(state));
        if (price <= c.barrier) {
            alive = false;
            break;
        }
    }
    payoffs[path] = alive ? expf(-c.rate * c.years) * fmaxf(price - c.strike, 0.0f) : 0.0f;
}
