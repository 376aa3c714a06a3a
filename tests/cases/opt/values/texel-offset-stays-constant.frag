// contains: ConstOffsets %\w+
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
void main() {
    const ivec2 corners[4] = ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1));
    ivec2 step = ivec2(1, 2);
    colour = textureGatherOffsets(picture, uv, corners) + textureGatherOffset(picture, uv, step);
}
