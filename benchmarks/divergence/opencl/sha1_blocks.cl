// The SHA-1 compression of one padded 64-byte block for each work-item.
__kernel void sha1_blocks(__global const uint *blocks, __global uint *digests, int n) {
    int id = get_global_id(0);
    if (id >= n)
        return;

    uint w[16];
    for (int i = 0; i < 16; i++)
        w[i] = blocks[id * 16 + i];

    uint a = 0x67452301u, b = 0xefcdab89u, c = 0x98badcfeu, d = 0x10325476u, e = 0xc3d2e1f0u;
    for (int t = 0; t < 80; t++) {
        if (t >= 16)
            w[t & 15] = rotate(w[(t - 3) & 15] ^ w[(t - 8) & 15] ^ w[(t - 14) & 15] ^ w[t & 15], 1u);
        uint f;
        if (t < 20)
            f = ((b & c) | (~b & d)) + 0x5a827999u;
        else if (t < 40)
            f = (b ^ c ^ d) + 0x6ed9eba1u;
        else if (t < 60)
            f = ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdcu;
        else
            f = (b ^ c ^ d) + 0xca62c1d6u;
        uint next = rotate(a, 5u) + f + e + w[t & 15];
        e = d;
        d = c;
        c = rotate(b, 30u);
        b = a;
        a = next;
    }
    __global uint *digest = digests + id * 5;
    digest[0] = a + 0x67452301u;
    digest[1] = b + 0xefcdab89u;
    digest[2] = c + 0x98badcfeu;
    digest[3] = d + 0x10325476u;
    digest[4] = e + 0xc3d2e1f0u;
}
