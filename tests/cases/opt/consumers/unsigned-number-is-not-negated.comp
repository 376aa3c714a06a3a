// naga takes each of these, but no OpSNegate of an unsigned number.
// words: 3 5 7
// never: OpSNegate
void main() {
    io[3] = 0u - io[0];
    io[4] = io[1] * 0xFFFFFFFFu;
    uint x = io[0], y = io[2];
    io[5] = x - (x + y);
}
