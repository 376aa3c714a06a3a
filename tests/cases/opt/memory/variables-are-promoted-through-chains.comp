// lacks: OpVariable \S+ Function
void main() {
    uvec4 v = uvec4(1, 2, 3, 4);
    mat2 m = mat2(1.0);
    for (uint i = 0; i < io[0]; i++) {
        v[i] += io[i];
        m[1].x += 2.0;
    }
    io[8] = v.x + v.z + uint(m[1][0] + m[1][1]);
}
