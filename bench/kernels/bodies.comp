#version 450
// Structs, matrices, workgroup memory and barriers.

layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint words[]; };
layout(push_constant) uniform Work { uint rounds; };

struct Body {
    vec3 position;
    vec3 velocity;
};

shared vec3 positions[64];

vec3 pull(Body body, vec3 other) {
    vec3 offset = other - body.position;
    float softened = dot(offset, offset) + 0.1;
    return offset * inversesqrt(softened * softened * softened);
}

mat3 spin(float angle) {
    float c = 1.0 - 0.5 * angle * angle;
    return mat3(c, angle, 0.0, -angle, c, 0.0, 0.0, 0.0, 1.0);
}

void advance(inout Body body, vec3 force) {
    body.velocity = spin(0.01) * body.velocity + force * 0.01;
    body.position += body.velocity * 0.01;
}

void main() {
    uint id = gl_GlobalInvocationID.x, lane = gl_LocalInvocationIndex;
    Body body = Body(vec3(uvec3(words[id]) % uvec3(5u, 7u, 11u)), vec3(0.0));
    for (uint i = 0u; i < rounds; i++) {
        positions[lane] = body.position;
        barrier();
        vec3 force = vec3(0.0);
        for (uint j = 1u; j <= 8u; j++) force += pull(body, positions[(lane + j) % 64u]);
        barrier();
        advance(body, force);
    }
    words[id] = floatBitsToUint(length(body.position));
}
