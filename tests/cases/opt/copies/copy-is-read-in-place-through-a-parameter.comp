// `weigh` is too large to inline for its size, but that frees the copy.
// lacks: OpVariable \S+ Function
// words: 1 2 3 4
layout(binding = 1) uniform Table { uvec4 rows[8]; };
uint weigh(uvec4 all[8], uint n) {
    uint sum = 0;
    for (uint i = 0; i < n; i++) sum += all[(i * n) & 7].x * all[(i + n) & 7].y + (sum ^ n) / (i | 1);
    return sum;
}
void main() { io[0] = weigh(rows, io[1]) + weigh(rows, io[2]) + weigh(rows, io[3]); }
