// No invocation goes round twice, and the counter is still right afterwards.
// modes: all
// words: 3 40
// lacks: OpLoopMerge
void main() {
    for (uint k = 0; k < 1; k++) {
        uint i = io[0], j = io[1];
        for (; i < 16; i += 16) io[4 + i] = i;
        for (; j < 16; j += 64) { if (io[2] == 77) break; io[5] = j; }
        io[2] = i + 1000 * j;
    }
}
