// The local step of a radix sort: orders a work-group's keys by a four-bit digit, one bit at a time.
uint inclusive_count(uint v, __local uint *scratch) {
    uint lid = get_local_id(0);
    scratch[lid] = v;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint d = 1; d < get_local_size(0); d <<= 1) {
        if (lid >= d)
            v += scratch[lid - d];
        barrier(CLK_LOCAL_MEM_FENCE);
        scratch[lid] = v;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return v;
}

__kernel void radix_split(__global uint *keys, uint shift, __local uint *sorted, __local uint *scratch) {
    uint lid = get_local_id(0);
    uint key = keys[get_global_id(0)];
    for (uint bit = shift; bit < shift + 4; bit++) {
        uint zero = !(key >> bit & 1);
        uint zeros_before = inclusive_count(zero, scratch) - zero;
        uint zeros = scratch[get_local_size(0) - 1];
        sorted[zero ? zeros_before : zeros + lid - zeros_before] = key;
        barrier(CLK_LOCAL_MEM_FENCE);
        key = sorted[lid];
    }
    keys[get_global_id(0)] = key;
}
