// Each trip keeps its own way out, and the counter is right after each.
// lacks: OpLoopMerge
// count: 4 OpIEqual
#extension GL_EXT_control_flow_attributes : require
void main() {
    uint i = 0;
    [[unroll]] for (; i < 4; i++) { if (io[i] == 4) break; io[8 + i] = i + 20; }
    io[15] = i;
}
