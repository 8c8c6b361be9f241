// Bitonic sort in local memory. Each work-group sorts one segment, whose length is a power of two.
void exchange(__local int *a, __local int *b) {
    int t = *a;
    *a = *b;
    *b = t;
}

__kernel void bitonic_sort(__global int *values, __local int *segment) {
    uint lid = get_local_id(0), size = get_local_size(0);
    segment[lid] = values[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint k = 2; k <= size; k *= 2) {
        for (uint j = k / 2; j > 0; j /= 2) {
            uint partner = lid ^ j;
            if (partner > lid) {
                if ((lid & k) == 0) {
                    if (segment[lid] > segment[partner])
                        exchange(&segment[lid], &segment[partner]);
                } else {
                    if (segment[lid] < segment[partner])
                        exchange(&segment[lid], &segment[partner]);
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
    values[get_global_id(0)] = segment[lid];
}
