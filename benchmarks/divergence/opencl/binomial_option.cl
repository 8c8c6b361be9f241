// American puts on a binomial tree: a work-group for each option, and a work-item for each leaf.
__kernel void binomial_option(__global const float *spot, __global const float *strike, __global const float *years,
                              __global float *price, float rate, float volatility, __local float *values) {
    int option = get_group_id(0), lid = get_local_id(0);
    int steps = get_local_size(0) - 1;
    float dt = years[option] / steps;
    float up = exp(volatility * sqrt(dt)), down = 1.0f / up;
    float growth = exp(rate * dt);
    float p = (growth - down) / (up - down);
    float p_up = p / growth, p_down = (1.0f - p) / growth;

    float x = strike[option];
    float s = spot[option] * exp(volatility * sqrt(dt) * (2 * lid - steps));
    float v = fmax(x - s, 0.0f);
    for (int level = steps; level > 0; level--) {
        values[lid] = v;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < level) {
            s *= up;
            v = fmax(p_up * values[lid + 1] + p_down * v, x - s);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0)
        price[option] = v;
}
