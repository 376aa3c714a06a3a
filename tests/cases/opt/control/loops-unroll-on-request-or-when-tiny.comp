// Only the last two loops stay.
// count: 2 OpLoopMerge
// lacks: OpLoopMerge \S+ \S+ Unroll
#extension GL_EXT_control_flow_attributes : require
void main() {
    uint sum = io[0];
    [[unroll]] for (uint i = 0; i < 12; i++) sum = sum * 3 + io[i];
    for (uint i = 0; i < 2; i++) sum += io[i];
    [[dont_unroll]] for (uint i = 0; i < 2; i++) sum ^= io[i];
    for (uint i = 0; i < 40; i++) sum = sum * 5 + io[i];
    io[0] = sum;
}
