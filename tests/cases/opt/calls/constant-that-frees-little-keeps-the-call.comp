// count: 3 OpFunctionCall %void %fill
void fill(bool twice, uint n) {
    for (uint i = 0; i < n; i++) {
        io[8 + i] = io[i] * io[i + 1] + (io[i + 2] ^ n);
        io[16 + i] = io[i + 3] / (io[i + 4] | 1);
    }
    if (twice) io[7] *= 2;
}
void main() { fill(true, io[0] & 3); fill(false, io[1] & 3); fill(true, io[2] & 3); }
