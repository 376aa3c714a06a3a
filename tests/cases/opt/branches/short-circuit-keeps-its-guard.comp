// A shift by 32 or more and the root of a negative number are poison. A select stops that, and a logical operation doesn't.
// words: 40 5 0xC0000000
// count: 2 OpSelect %bool
// never: OpLogical(And|Or)
void main() {
    uint count = io[0], mask = io[1];
    float square = uintBitsToFloat(io[2]);
    if (count < 32 && (mask >> count) != 0) io[3] = 1;
    if (square < 0 || sqrt(square) > 2) io[4] = 1;
}
