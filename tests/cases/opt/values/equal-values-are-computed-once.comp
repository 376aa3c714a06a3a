// count: 1 OpIMul
void main() {
    uint a = io[0], b = io[2];
    io[3] = a * b;
    if (a > 1) io[4] = b * a;
}
