// contains: OpLoopMerge
// runs: no, because the runner has no addresses
#extension GL_EXT_buffer_reference : require
layout(buffer_reference, buffer_reference_align = 4) coherent buffer Flag { uint value; };
layout(push_constant) uniform Push { Flag flag; };
void main() {
    while (flag.value == 0) {}
    io[0] = 1;
}
