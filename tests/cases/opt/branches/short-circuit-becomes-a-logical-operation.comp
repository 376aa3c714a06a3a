// A select of Booleans costs a GPU three instructions. Each of the four forms has its own.
// words: 1 5 9 2
// never: OpSelect %bool
// count: 4 OpLogical(And|Or)
void main() {
    uint a = io[0], b = io[1], c = io[2], d = io[3];
    bool first = true, second = true, third = false, fourth = false;
    if (a < b) first = c < d;
    if (a > c) {} else second = b < d;
    if (a < d) third = b < c;
    if (b > d * 3) {} else fourth = a + 1 < c;
    io[4] = uint(first) + 2 * uint(second) + 4 * uint(third) + 8 * uint(fourth);
}
