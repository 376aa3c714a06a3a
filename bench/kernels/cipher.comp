#version 450
// Integer rounds on an array that is passed by reference.

layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint words[]; };
layout(push_constant) uniform Work { uint rounds; };

uint rotate(uint x, uint bits) { return x << bits | x >> (32u - bits); }

void quarter(inout uint a, inout uint b, inout uint c, inout uint d) {
    a += b; d = rotate(d ^ a, 16u);
    c += d; b = rotate(b ^ c, 12u);
    a += b; d = rotate(d ^ a, 8u);
    c += d; b = rotate(b ^ c, 7u);
}

void shuffle(inout uint state[16]) {
    for (int i = 0; i < 4; i++) quarter(state[i], state[i + 4], state[i + 8], state[i + 12]);
    quarter(state[0], state[5], state[10], state[15]);
    quarter(state[1], state[6], state[11], state[12]);
    quarter(state[2], state[7], state[8], state[13]);
    quarter(state[3], state[4], state[9], state[14]);
}

void main() {
    uint id = gl_GlobalInvocationID.x;
    uint state[16];
    for (uint i = 0u; i < 16u; i++) state[i] = words[id] * (2u * i + 1u);
    for (uint i = 0u; i < rounds; i++) shuffle(state);
    uint digest = 0u;
    for (uint i = 0u; i < 16u; i++) digest ^= state[i];
    words[id] = digest;
}
