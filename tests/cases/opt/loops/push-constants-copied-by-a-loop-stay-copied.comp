// Invocations must agree on an index into push constants, and the copy is a way around that.
// runs: no, because the test gives no push constants
// contains: OpVariable \S+ Function
layout(push_constant) uniform Table { uint table[16]; };
void main() {
    uint copy[64];
    for (uint j = 0; j < 64; j++) copy[j] = table[j & 15];
    io[0] = copy[gl_LocalInvocationIndex];
}
