// Invocations must agree on an index into push constants, and after the loop they don't.
// contains: OpLoad %uint %\d+\nOpBranch
layout(local_size_x = 4) in;
layout(push_constant) uniform Push { uint table[4]; };
void main() {
    uint got;
    for (uint i = 0;; i++) {
        if (i == gl_LocalInvocationIndex) { got = table[i]; break; }
    }
    io[gl_LocalInvocationIndex] = got + 1;
}
