// count: 2 OpSampledImage
layout(binding = 0) uniform texture2D picture;
layout(binding = 1) uniform sampler filtering;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
vec2 warp(vec2 p) { if (p.x > 1.0) discard; return p.yx; }
void main() {
    colour = texture(sampler2D(picture, filtering), uv);
    colour += texture(sampler2D(picture, filtering), warp(uv));
}
