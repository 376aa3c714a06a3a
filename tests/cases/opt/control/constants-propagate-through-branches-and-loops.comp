// `mode` could only change if it had already changed.
// contains: OpStore %\w+ %uint_42
// lacks: OpIMul|OpSelectionMerge
void main() {
    uint mode = 6;
    for (uint i = 0; i < io[0]; i++) {
        if (mode != 6) mode = io[i];
        io[8 + i] = i;
    }
    io[1] = mode * 7;
}
