// The root can't fail, so it may run though its arm never does. The integer division can.
// words: 9 0 4
// contains: (?s) Sqrt .*OpLoopMerge.*OpUDiv
void main() {
    float x = float(io[0]);
    uint divisor = io[1], count = io[2];
    for (uint i = 0; i < count; i++) {
        if (io[3 + i] != 0) io[3 + i] = uint(sqrt(x) * float(i));
        if (divisor != 0) io[8] += 100 / divisor;
    }
}
