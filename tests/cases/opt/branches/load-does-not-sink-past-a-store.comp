// The quotient moves, but its operands are read before they are overwritten.
// words: 1 100 7
// contains: (?s)OpStore.*OpBranchConditional.*OpUDiv
void main() {
    uint quotient = io[1] / io[2];
    io[1] = 5;
    if (io[0] != 0) io[3] = quotient;
}
