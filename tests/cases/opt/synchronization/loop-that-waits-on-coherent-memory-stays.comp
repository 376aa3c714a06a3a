// The loop has no result, but it waits for another invocation.
// contains: OpLoopMerge
layout(binding = 1) coherent buffer Flag { uint flag; };
void main() {
    while (flag == 0) {}
    io[0] = io[1];
}
