// One round of Jones-Plassmann colouring: a node that outranks its uncoloured neighbours takes the round's colour.
__kernel void graph_colour(int nodes, __global const int *first, __global const int *degree, __global const int *edges,
                           __global const uint *priority, __global const int *colour, __global int *next_colour,
                           int current, __global int *remaining) {
    int u = get_global_id(0);
    if (u >= nodes)
        return;

    int c = colour[u];
    if (c < 0) {
        uint own = priority[u];
        bool highest = true;
        for (int e = first[u], end = e + degree[u]; e < end; e++) {
            int v = edges[e];
            if (v == u || colour[v] >= 0)
                continue;
            if (priority[v] > own || (priority[v] == own && v > u)) {
                highest = false;
                break;
            }
        }
        if (highest)
            c = current;
        else
            atomic_inc(remaining);
    }
    next_colour[u] = c;
}
