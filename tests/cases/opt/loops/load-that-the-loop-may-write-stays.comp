// The store may hit the word that is loaded.
// contains: (?s)OpLoopMerge.*OpLoad.*OpStore
// words: 3 1 4 1
void main() {
    uint count = io[2], at = io[3];
    for (uint i = 0; i < count; i++) io[i] = io[at] + 5;
}
