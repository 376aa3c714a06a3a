// env: vulkan1.1
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { vec4 v; dvec2 d; ivec3 i; uvec2 u; float f; int64_t l; mat2x3 m; mat3 n; } data;
void main() {
    vec4 v = -data.v * data.f + data.v / data.v - mod(data.v, 2.0) * data.v;
    ivec3 i = -data.i * data.i + data.i / 3 - data.i % 5;
    uvec2 u = data.u / 3u % data.u, carry, high;
    u = uaddCarry(u, u, carry) + usubBorrow(u, carry, high);
    umulExtended(u, carry, high, u);
    imulExtended(i, i, i, i);
    i = (~i << data.l >> 1 | i & 7) ^ bitCount(i) ^ bitfieldReverse(i) ^ bitfieldInsert(i, i, 1, i.x);
    data.u = bitfieldExtract(u >> 2u, 1, 2) + uvec2(v.xy) + unpack32(uint64_t(data.l)) + floatBitsToUint(v.zw);
    data.i = bitfieldExtract(i, 1, 2) + ivec3(v) + int(int16_t(data.l)) + int(uint16_t(u.x));
    data.m = outerProduct(v.xyz, v.xy) * data.f + data.n * data.m;
    data.v.xyz = data.m * v.xy + v.xyz * transpose(data.n) + dot(v, v) + vec3(i) + v[i.x];
    data.d = dvec2(f16vec2(u));
    bvec2 b = equal(not(isnan(v.xy)), isinf(v.zw));
    bool c = any(lessThan(i, data.i)) && all(b) || u.x >= u.y != (v.x <= v.y);
    data.v.xy = mix(v.xy, v.zw, b) + (c ? 1.0 : 2.0) + vec2(notEqual(u, high));
}
