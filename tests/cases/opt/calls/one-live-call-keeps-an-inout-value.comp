// Only the second chain of calls uses its sum.
// keeps: tap
// buffer 0.0: 2 3 4 0
// expect 0.0: _ _ _ 34
uint tap(uint n, inout uint sum) {
    for (uint i = 0; i < n; i++) sum += io[i] * io[i + 1] / (io[i] | 1) + (io[i] ^ n) / 9;
    return n + 1;
}
void main() {
    uint unused = 0, used = 20;
    uint n = tap(io[0] - 2, unused);
    n = tap(n, unused);
    n = tap(n, used);
    io[3] = used + n + 5;
}
