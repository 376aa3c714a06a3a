// lacks: %once|%small
// count: 3 OpFunctionCall %uint %large
uint small(uint n) { return n + 1; }
uint once(uint n) {
    for (uint i = 0; i < n; i++) if (io[i] == 4) return i;
    return 99;
}
uint large(uint n) {
    for (uint i = 0; i < n; i++) {
        io[8 + i] = io[i] * io[i + 1] + (io[i + 2] ^ n);
        io[16 + i] = io[i + 3] / (io[i + 4] | 1);
    }
    return io[n];
}
void main() { io[0] = small(once(io[0])) + small(large(io[1])) + large(io[2]) + large(io[3]); }
