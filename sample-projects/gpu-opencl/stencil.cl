// One upwind step of a quantity q carried by the wind (u, v) along a channel.
// The left edge is an inflow; the other edges copy their inner neighbour.

// A fused multiply-add rounds differently, and only some devices would use one.
#pragma OPENCL FP_CONTRACT OFF

__kernel void advect(__global float *next, __global const float *q, __global const float *u, __global const float *v,
                     int nx, int ny, float dt_dx, float inflow) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= nx || y >= ny)
        return;

    int at = y * nx + x;
    if (x == 0) {
        next[at] = inflow;
    } else if (x == nx - 1) {
        next[at] = q[at - 1];
    } else if (y == 0) {
        next[at] = q[at + nx];
    } else if (y == ny - 1) {
        next[at] = q[at - nx];
    } else {
        float along, across;
        if (u[at] > 0.0f)
            along = u[at] * (q[at] - q[at - 1]);
        else
            along = u[at] * (q[at + 1] - q[at]);
        if (v[at] > 0.0f)
            across = v[at] * (q[at] - q[at - nx]);
        else
            across = v[at] * (q[at + nx] - q[at]);
        next[at] = q[at] - dt_dx * (along + across);
    }
}
