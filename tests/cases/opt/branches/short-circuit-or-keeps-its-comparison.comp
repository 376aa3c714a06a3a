// glslang tests `!a` for `a || b`. With the opposite comparison there, a driver spends instructions on negating it back.
// count: 2 OpULessThan
// never: OpUGreaterThanEqual
// words: 5 9 7 3
void main() {
    uint x = io[0], low = io[1], high = io[2];
    if (x < low || high < x * 3) io[4] = 1;
}
