// A trip that ends early goes on with the next.
// lacks: OpLoopMerge
#extension GL_EXT_control_flow_attributes : require
void main() {
    [[unroll]] for (uint i = 0; i < 4; i++) { if (io[i] == 1) continue; io[8 + i] = i + 20; }
}
