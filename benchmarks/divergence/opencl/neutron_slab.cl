// Monte Carlo transport through a slab: each neutron scatters until it is reflected, transmitted or absorbed.
float random_unit(uint *state) {
    *state = *state * 1664525u + 1013904223u;
    return ((*state >> 8) + 1) * (1.0f / 16777216.0f);
}

__kernel void neutron_slab(__global const uint *seeds, __global uint *tallies, int histories, float thickness,
                           float sigma_total, float absorption) {
    uint state = seeds[get_global_id(0)];
    uint reflected = 0, transmitted = 0, absorbed = 0;
    for (int h = 0; h < histories; h++) {
        float x = 0.0f, mu = 1.0f;
        for (;;) {
            x -= mu * log(random_unit(&state)) / sigma_total;
            if (x < 0.0f) {
                reflected++;
                break;
            }
            if (x > thickness) {
                transmitted++;
                break;
            }
            if (random_unit(&state) < absorption) {
                absorbed++;
                break;
            }
            mu = 2.0f * random_unit(&state) - 1.0f;
        }
    }
    atomic_add(&tallies[0], reflected);
    atomic_add(&tallies[1], transmitted);
    atomic_add(&tallies[2], absorbed);
}
