// The store to each array leaves alone the buffer that the other is filled from.
// words: 5 60 9 4 7 1 8 2
// lacks: OpVariable \S+ Function
void main() {
    uint first[80], second[80];
    for (uint j = 0; j < 80; j++) { first[j] = io[j & 7] + j; second[j] = io[j >> 4]; }
    io[8] = first[io[0]] + 100 * second[io[1]];
}
