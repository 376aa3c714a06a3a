// contains: OpLoopMerge
const uint steps[12] = uint[](3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8);
void main() {
    for (int j = 0; j < 12; j++) io[steps[j]] += io[j] * 3;
}
