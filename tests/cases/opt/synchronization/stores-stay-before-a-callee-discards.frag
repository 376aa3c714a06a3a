// options: {"inline": "none"}
// count: 2 OpStore
void test(uint n) { if (n > 2) discard; }
void main() {
    io[0] = 1;
    test(io[1]);
    io[0] = 2;
}
