// count: 1 OpLoad
// count: 3 OpStore
void main() {
    io[1] = 7;
    io[2] = io[0];
    io[1] = io[0] + io[2];
    io[3] = io[1];
}
