// The quotient is needed only under the test, but inside the loop it would be computed on each trip.
// words: 1 100 7 3
// contains: (?s)OpBranchConditional.*OpUDiv.*OpLoopMerge
// options: {"disable": ["licm"]}
void main() {
    uint step = io[1] / io[2];
    if (io[0] != 0) {
        for (uint i = 0; i < io[3]; i++) if (io[4 + i] != 9) io[4 + i] = step;
    }
}
