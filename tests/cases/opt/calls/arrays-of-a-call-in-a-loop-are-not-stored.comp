// Inlining marks each array as undefined at the call. That hides neither the table nor the filling, and doesn't stay.
// words: 3 5 6 7 9
// count: 2 OpVariable \S+ Function
// count: 2 OpLoopMerge
// never: OpUndef
uint look_up(uint i) {
    uint result = 0;
    if (io[i + 1] > 5) {
        uint table[4] = uint[](9, 4, 7, 1), filled[64], counts[4];
        for (uint k = 0; k < 64; k++) filled[k] = k * i;
        for (uint k = 0; k < io[1] - 1; k++) counts[k] = table[k];
        result = counts[i] + filled[io[i]];
    }
    return result;
}
void main() {
    for (uint i = 0; i < io[0]; i++) io[10 + i] = look_up(i);
}
