// The position of each query in a sorted array, or -1.
__kernel void binary_search(__global const int *sorted, int n, __global const int *queries, __global int *positions,
                            int count) {
    int i = get_global_id(0);
    if (i >= count)
        return;

    int key = queries[i];
    int lo = 0, hi = n - 1, found = -1;
    while (lo <= hi) {
        int mid = lo + (hi - lo) / 2;
        int v = sorted[mid];
        if (v == key) {
            found = mid;
            break;
        }
        if (v < key)
            lo = mid + 1;
        else
            hi = mid - 1;
    }
    positions[i] = found;
}
