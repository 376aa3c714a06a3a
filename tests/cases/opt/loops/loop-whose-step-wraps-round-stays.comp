// The first counts down, and the second stops one short of its limit.
// buffer 0.0: 3 0 0 0
// expect 0.0: _ _ 4 2
// count: 2 OpLoopMerge
void main() {
    for (uint i = io[0]; i < 16; i += 0xFFFFFFFFu) io[2]++;
    for (uint i = io[1]; i < 16; i += 15) io[3]++;
}
