// One D2Q9 step on a periodic grid: streaming, then a bounce at obstacles or a BGK collision.
__constant int lattice_x[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1};
__constant int lattice_y[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
__constant int opposite[9] = {0, 3, 4, 1, 2, 7, 8, 5, 6};
__constant float lattice_w[9] = {4.0f / 9,  1.0f / 9,  1.0f / 9,  1.0f / 9, 1.0f / 9,
                                 1.0f / 36, 1.0f / 36, 1.0f / 36, 1.0f / 36};

__kernel void lattice_boltzmann(__global const float *src, __global float *dst, __global const uchar *obstacle,
                                int nx, int ny, float omega) {
    int x = get_global_id(0), y = get_global_id(1);
    int cell = y * nx + x, cells = nx * ny;

    float f[9];
    for (int q = 0; q < 9; q++)
        f[q] = src[q * cells + (y - lattice_y[q] + ny) % ny * nx + (x - lattice_x[q] + nx) % nx];

    if (obstacle[cell]) {
        for (int q = 0; q < 9; q++)
            dst[q * cells + cell] = f[opposite[q]];
    } else {
        float rho = 0.0f, ux = 0.0f, uy = 0.0f;
        for (int q = 0; q < 9; q++) {
            rho += f[q];
            ux += lattice_x[q] * f[q];
            uy += lattice_y[q] * f[q];
        }
        ux /= rho;
        uy /= rho;
        float speed2 = ux * ux + uy * uy;
        for (int q = 0; q < 9; q++) {
            float u = lattice_x[q] * ux + lattice_y[q] * uy;
            float equilibrium = lattice_w[q] * rho * (1.0f + 3.0f * u + 4.5f * u * u - 1.5f * speed2);
            dst[q * cells + cell] = f[q] + omega * (equilibrium - f[q]);
        }
    }
}
