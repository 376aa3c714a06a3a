// With no trips the index is far out of bounds, so the load may only run if the loop does.
// contains: (?s)OpSelectionMerge.*OpLoad.*OpPhi.*OpLoopMerge
// never: (?s)OpLoopMerge.*OpLoad
void main() {
    uint count = io[2], at = io[3], sum = 0;
    for (uint i = 0; i < count; i++) sum = sum * sum + io[at];
    io[1] = sum;
}
