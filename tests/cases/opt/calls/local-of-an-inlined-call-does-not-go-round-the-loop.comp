// `weights` stays in memory until its loop is unrolled. What one call left in it must not be kept for the next.
// words: 3 5 6 7 9
// never: (?s)OpPhi %uint %\d+ %\d+ .*OpLoopMerge
uint trace(uint i) {
    uint weights[2];
    bool is_hit = io[i + 1] > 0;
    if (is_hit) for (int k = 0; k < 2; k++) weights[k] = io[i + k];
    io[8] += 1;
    return is_hit ? weights[0] + weights[1] : 0;
}
void main() {
    for (uint i = 0; i < io[0]; i++) io[10 + i] = trace(i);
}
