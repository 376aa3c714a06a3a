// count: 2 OpBranchConditional
void main() {
    uint a = io[0], zero = io[12];
    io[1] = zero != 0 ? a / zero : 0;
    io[2] = a > 100 ? io[a * 1000] : 1;
}
