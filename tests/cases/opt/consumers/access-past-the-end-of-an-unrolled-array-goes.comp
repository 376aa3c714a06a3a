// The guard keeps the last trips from running, but translators refuse their constant indices all the same.
// words: 2 1
// never: OpAccessChain %_ptr_Function_uint %\w+ %int_[23]
// never: OpVector\w+Dynamic
#extension GL_EXT_control_flow_attributes : require
void main() {
    uint pair[2] = uint[](io[2], io[3]);
    uvec2 lanes = uvec2(io[4], io[5]);
    [[unroll]] for (int i = 0; i < 4; i++) {
        if (i < io[0]) lanes[i] += pair[i] += lanes[i];
    }
    io[2] = pair[io[1]] + lanes.x * lanes.y;
}
