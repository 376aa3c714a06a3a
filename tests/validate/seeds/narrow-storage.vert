// env: vulkan1.2
#version 460
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
struct Pair { float16_t h; uint8_t b; };
layout(binding = 0) buffer Data { f16vec4 h; i16vec2 s; u8vec4 b; Pair pairs[]; } data;
layout(binding = 1) uniform Settings { uint16_t s; } settings;
layout(push_constant) uniform Push { int8_t b; } push;
layout(location = 0) in f16vec2 position;
void main() {
    data.h = f16vec4(vec4(vec2(position), float(data.pairs[int(push.b)].h), 1.0));
    data.s = i16vec2(ivec2(data.pairs.length(), uint(settings.s)));
    data.pairs[1].b = data.b.y;
    gl_Position = vec4(data.h);
}
