// The division is the same on every trip, and stands before the loop.
// contains: (?s)OpFDiv.*OpLoopMerge
// count: 1 OpFDiv
void main() {
    float x = float(io[0]), sum = 0;
    for (uint i = 0; i < io[2]; i++) sum = sum * 2 + 3 / x;
    io[1] = uint(sum);
}
