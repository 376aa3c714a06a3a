// In SPIRV-Cross's GLSL, glslang would follow `precise` from a member of the result into the argument, and crash.
// options: {"inline": "none"}
// keeps: next
// contains: %next\w* = OpFunction %void
struct Random { uint state; };
float next(inout Random random) {
    for (uint i = 0; i <= (random.state & 3u); i++) random.state = (random.state ^ random.state >> 7) * 2654435771u + i;
    return float(random.state >> 28);
}
void main() {
    Random random = Random(io[0]);
    float first = next(random);
    precise float sum = first * 2.0 + next(random);
    io[1] = uint(sum);
}
