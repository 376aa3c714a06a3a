// A driver inlines each copy of the call, so the loop isn't as small as it looks.
// contains: OpLoopMerge
// count: 3 OpFunctionCall
// words: 3 5
uint stir(uint x) {
    x = (x ^ x >> 16) * 0x7feb352du;
    x = (x ^ x >> 15) * 0x846ca68bu;
    x = (x ^ x >> 13) * 0x2c1b3c6du;
    x = (x ^ x >> 12) * 0x297a2d39u;
    return x ^ x >> 16;
}
void main() {
    uint sum = stir(io[0]) + stir(io[1]);
    for (uint i = 0; i < 4; i++) sum += stir(sum + i);
    io[2] = sum;
}
