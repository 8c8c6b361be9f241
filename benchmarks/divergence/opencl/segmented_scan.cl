// An inclusive Hillis-Steele scan within each work-group, which restarts at every head flag.
#define SCAN_GROUP 256

__kernel void segmented_scan(__global const float *in, __global const int *heads, __global float *out, int n) {
    __local float sums[SCAN_GROUP];
    __local int flags[SCAN_GROUP];
    int gid = get_global_id(0), lid = get_local_id(0);
    float sum = gid < n ? in[gid] : 0.0f;
    int flag = gid < n ? heads[gid] : 1;

    for (int d = 1; d < SCAN_GROUP; d <<= 1) {
        sums[lid] = sum;
        flags[lid] = flag;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid >= d && !flag) {
            sum += sums[lid - d];
            flag = flags[lid - d];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (gid < n)
        out[gid] = sum;
}
