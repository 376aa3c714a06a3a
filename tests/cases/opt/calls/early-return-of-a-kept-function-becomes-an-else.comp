// count: 1 OpReturnValue
// keeps: wrap
// words: 5 9 70 3
uint wrap(uint n, uint size) {
    if (n < size) return io[n & 3] * io[size & 3] + io[(n + size) & 3];
    if (n < 2 * size) return io[(n - size) & 3] ^ io[(n * size) & 3];
    return io[(n % size) & 3];
}
void main() { io[0] = wrap(io[0], io[3] | 1) + wrap(io[1], io[3] | 2) + wrap(io[2], io[3] | 4); }
