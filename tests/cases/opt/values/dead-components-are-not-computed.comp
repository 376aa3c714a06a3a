// lacks: OpUDiv
void main() {
    uvec2 v = uvec2(io[0], io[1]);
    for (uint i = 0; i < io[2]; i++) {
        v.x += i;
        v.y = io[5] / (i + 1);
    }
    io[3] = v.x;
}
