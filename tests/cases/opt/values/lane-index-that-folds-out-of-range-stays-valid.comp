// The vector is promoted while the index is unknown.
void main() {
    uvec2 v = uvec2(io[0], io[1]);
    uint index = 5;
    if (io[2] > 100) v[index] = v[index - 1];
    io[3] = v.x + v.y;
}
