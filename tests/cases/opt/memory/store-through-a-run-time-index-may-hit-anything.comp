// words: 2
// count: 2 OpLoad
void main() {
    io[2] = 7;
    io[io[0]] = 8;
    io[3] = io[2];
}
