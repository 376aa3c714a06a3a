// The other elements keep what an earlier trip of the outer loop stored, and a running sum has no formula.
// words: 3 40 2
// count: 3 OpVariable \S+ Function
void main() {
    uint broken[64], skipped[64], summed[64], at = io[1], sum = 0;
    for (uint round = 0; round < io[2]; round++) {
        for (uint j = 0; j < 64; j++) { if (round > 0 && j > 5) break; broken[j] = j + round; }
        for (uint j = 0; j < 64; j++) if (round == 0 || j < 5) skipped[j] = j + round;
        for (uint j = 0; j < 64; j++) summed[j] = sum += j;
        io[4 + round] = broken[at] + 100 * skipped[at] + 10000 * summed[at];
    }
}
