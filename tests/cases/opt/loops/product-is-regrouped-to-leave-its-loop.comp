// Only one of the two products then depends on the counter.
// words: 3 5 4
// contains: (?s)OpIMul.*OpLoopMerge.*OpIMul
// count: 2 OpIMul
void main() {
    uint width = io[0], height = io[1], count = io[2];
    for (uint i = 0; i < count; i++) io[4 + i] = i * width * height;
}
