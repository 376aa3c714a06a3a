// The mark is on the argument only, and would be lost with the variable that carries it.
// options: {"inline": "none"}
// contains: (?s)OpDecorate (%\d+) NonUniform.*\n\1 = OpLoad %\d+ %\d+\n[^\n]*OpImageSample
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 1) uniform sampler2D textures[4];
layout(location = 0) flat in uint mine;
layout(location = 0) out vec4 colour;
vec4 shade(uint index) { return textureLod(textures[index], vec2(0.5), 0); }
void main() { colour = shade(nonuniformEXT(mine)); }
