// env: vulkan1.0
// lacks: OpVariable \S+ Function
// words: 1 2 3 0
struct Set { uint n; uint rows[16]; };
layout(binding = 1) buffer Table { Set sets[2]; };
Set get(uint n) { return sets[n & 1]; }
void main() {
    Set a = get(io[0]), b = get(io[1]), c = get(io[2]);
    io[0] = a.rows[io[1]] + b.rows[io[2]] + c.rows[io[3]];
}
