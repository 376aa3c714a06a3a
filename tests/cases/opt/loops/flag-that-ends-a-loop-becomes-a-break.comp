// The loop is left where the flag is set.
// never: OpPhi %bool
// count: 2 OpBranchConditional
void main() {
    uint i = 0;
    for (; i < io[5]; i++) {
        bool done = false;
        if (io[i] == 4) { io[14] = i; done = true; } else io[8 + i] = i;
        if (done) break;
        io[13] += i;
    }
    io[15] = i;
}
