// The largest value that each work-group sees, and its first index.
__kernel void argmax(__global const float *in, int n, __global float *out_value, __global int *out_index,
                     __local float *values, __local int *indices) {
    int lid = get_local_id(0);
    float best = -FLT_MAX;
    int where = -1;
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        if (in[i] > best) {
            best = in[i];
            where = i;
        }
    }
    values[lid] = best;
    indices[lid] = where;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int s = get_local_size(0) / 2; s > 0; s >>= 1) {
        if (lid < s) {
            float other = values[lid + s];
            if (other > values[lid] || (other == values[lid] && indices[lid + s] < indices[lid])) {
                values[lid] = other;
                indices[lid] = indices[lid + s];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0) {
        out_value[get_group_id(0)] = values[0];
        out_index[get_group_id(0)] = indices[0];
    }
}
