// The branch guards the index.
// contains: (?s)OpLoopMerge.*OpLoad
void main() {
    uint count = io[2], at = io[3], sum = 1;
    for (uint i = 0; i < count; i++) if (sum > at) sum += io[at]; else sum *= 3;
    io[1] = sum;
}
