// The buffer is written after the first loop, and during the second before its load.
// words: 1 2 3 4 5 6 7 8 9 10
// count: 2 OpVariable \S+ Function
void main() {
    uint first[64], second[64], at = io[0];
    for (uint j = 0; j < 64; j++) first[j] = io[j & 7];
    for (uint j = 0; j < 64; j++) { io[1] += 1; second[j] = io[j & 1]; }
    io[9] = first[at] + 1000 * second[at];
}
