// A bare branch to the merge block would lose the hint, and RADV would then join the two tests.
// contains: OpSelectionMerge %\w+ DontFlatten
#extension GL_EXT_control_flow_attributes : require
void update() {
    [[dont_flatten]] if (io[0] == 0) return;
    if (io[1] == 0) return;
    io[2] += 1;
}
void main() {
    update();
    io[3] = 1;
}
