void main() {
    io[8] = 1;
    for (uint i = 0; i < io[0]; i++) {
        io[9 + i] = io[8];
        if (i == 1) continue;
        io[8] = i + 20;
    }
}
