// env: vulkan1.3
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_float_e2m3 : require
#extension GL_EXT_float_e3m2 : require
#extension GL_EXT_float_ue8m0 : require
#extension GL_EXT_float_mxint8 : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint bits; floatue8m0_t scale; fmxint8vec2 pair; uint8_t byte; vec4 result; } data;
layout(constant_id = 0) const floate2m1_t chosen = floate2m1_t(1.5);
struct Pair { floate2m3_t first; floate3m2_t second; };
floate2m1_t table[2] = {floate2m1_t(0.5), floate2m1_t(-6.0)};
float sum(Pair pair) { return float(pair.first) + float(pair.second); }
void main() {
    Pair pair = Pair(bitcastExtractfe2m3EXT(data.byte, 2u), bitcastExtractfe3m2EXT(uint8_t(0x7c), 2u));
    fe2m1vec2 nibbles = unpackFloat2xfe2m1EXT(data.byte);
    floate2m1_t top = floate2m1_t(6.0);
    nibbles.x = data.bits > 4u ? chosen : table[data.bits & 1u];
    data.byte = packFloat2xfe2m1EXT(nibbles);
    data.result = vec4(vec2(data.pair), sum(pair), float(top)) * float(data.scale);
    data.scale = floatue8m0_t(0.25);
    data.pair = fmxint8vec2(intBitsToFloatmxint8EXT(int8_t(data.bits)), floatmxint8_t(-0.5));
}
