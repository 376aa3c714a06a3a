// The access is never made, but its index becomes a constant that is out of range.
#extension GL_EXT_control_flow_attributes : require
void main() {
    uvec2 v = uvec2(io[0], io[1]);
    uint a[2] = uint[](io[2], io[3]);
    mat2 m = mat2(io[4]);
    [[unroll]] for (int i = -1; i < 3; i++) {
        if (uint(i) < io[1] + 1) {
            v[i] += a[i] + uint(m[i][i]);
            a[i] = (v * 2)[i];
        }
    }
    io[5] = v.x + v.y + a[0] + a[1];
}
