// A sum for each work-group, by the naive tree with interleaved addressing.
__kernel void reduce_interleaved(__global const float *in, __global float *out, uint n, __local float *partial) {
    uint lid = get_local_id(0), i = get_global_id(0);
    // With this call in the loop's test, PoCL 3.1 skips the loop.
    uint size = get_local_size(0);
    partial[lid] = i < n ? in[i] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint s = 1; s < size; s *= 2) {
        if (lid % (2 * s) == 0)
            partial[lid] += partial[lid + s];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0)
        out[get_group_id(0)] = partial[0];
}
