// The handle that is finally used must be marked, wherever the index came from.
// contains: OpDecorate (%\w+) NonUniform[\s\S]*\1 = OpLoad %\w+ %\w+\n.*\n?.*OpImageSampleImplicitLod %v4float \1
// lacks: OpFunctionCall
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D textures[8];
layout(location = 0) flat in int which;
layout(location = 0) out vec4 colour;
vec4 look(int index) { return texture(textures[nonuniformEXT(index + 0)], vec2(0.5)); }
void main() { colour = look(which & 7); }
