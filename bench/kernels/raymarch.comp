#version 450
// Float vectors, and a scene function with several callers.

layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint words[]; };
layout(push_constant) uniform Work { uint rounds; };

float sphere(vec3 p, float radius) { return length(p) - radius; }

float box(vec3 p, vec3 extent) {
    vec3 q = abs(p) - extent;
    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}

float blend(float a, float b, float width) {
    float h = clamp(0.5 + 0.5 * (b - a) / width, 0.0, 1.0);
    return mix(b, a, h) - width * h * (1.0 - h);
}

float scene(vec3 p) {
    vec3 cell = fract(p * 0.25) * 4.0 - 2.0;
    return blend(sphere(cell, 0.8), box(cell - vec3(0.5), vec3(0.6, 0.2, 0.9)), 0.3);
}

vec3 normalAt(vec3 p) {
    vec2 e = vec2(0.01, 0.0);
    return normalize(vec3(scene(p + e.xyy), scene(p + e.yxy), scene(p + e.yyx)) - scene(p) + 1e-6);
}

void main() {
    uint id = gl_GlobalInvocationID.x;
    vec3 position = vec3(0.0);
    vec3 direction = normalize(vec3(float(id % 64u) - 31.5, float(id / 64u) - 31.5, 40.0));
    for (uint i = 0u; i < rounds; i++) {
        float gap = scene(position);
        if (gap < 0.02) direction = reflect(direction, normalAt(position));
        position += direction * max(gap, 0.05);
    }
    words[id] = floatBitsToUint(dot(position, direction));
}
