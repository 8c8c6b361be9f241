// The scatter of a parallel quicksort's partition step. An earlier pass has found where each
// work-group's two sides start in the output, and each work-item's offsets within them.
#define KEYS_PER_ITEM 64

__kernel void partition_scatter(__global const int *keys, __global int *out, int n, int pivot,
                                __global const int *item_lower, __global const int *item_upper,
                                __global const int *group_lower, __global const int *group_upper) {
    int group = get_group_id(0), size = get_local_size(0);
    int begin = group * size * KEYS_PER_ITEM, end = min(begin + size * KEYS_PER_ITEM, n);
    int lower = group_lower[group] + item_lower[get_global_id(0)];
    int upper = group_upper[group] + item_upper[get_global_id(0)];

    for (int i = begin + get_local_id(0); i < end; i += size) {
        int key = keys[i];
        if (key < pivot)
            out[lower++] = key;
        else
            out[upper++] = key;
    }
}
