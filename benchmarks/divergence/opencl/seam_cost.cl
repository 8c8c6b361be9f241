// The cheapest downward path to each pixel of the last row, as in seam carving.
// Work-groups overlap by `rows` columns on each side, and the valid range narrows with every row.
__kernel void seam_cost(__global const int *energy, __global const int *top, __global int *bottom, int cols, int rows,
                        __local int *previous) {
    int lid = get_local_id(0), size = get_local_size(0);
    int x = (int)get_group_id(0) * (size - 2 * rows) - rows + lid;
    bool inside = x >= 0 && x < cols;
    int cost = inside ? top[x] : INT_MAX;

    for (int r = 0; r < rows; r++) {
        previous[lid] = cost;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (inside && lid > r && lid < size - 1 - r)
            cost = min(cost, min(previous[lid - 1], previous[lid + 1])) + energy[r * cols + x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (inside && lid >= rows && lid < size - rows)
        bottom[x] = cost;
}
