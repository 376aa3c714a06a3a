// contains: OpSelect %
// lacks: OpBranchConditional
void main() {
    uint a = io[0], b = io[1];
    uvec2 v = uvec2(a, b);
    if (a > b) v = v * 3; else b += 1;
    io[2] = v.x + v.y + b;
}
