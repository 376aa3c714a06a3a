// Each block has its own OpSampledImage, which mustn't hide that the samples are the same.
// count: 1 OpImageSampleExplicitLod
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) uniform texture2D image;
layout(binding = 1) uniform sampler filtered;
layout(location = 0) in vec2 at;
layout(location = 0) out vec4 colour;
void main() {
    vec4 sum = vec4(0);
    [[unroll]] for (int i = 0; i < 3; i++) sum += textureLod(sampler2D(image, filtered), at, 0) * i;
    if (at.x > 0) sum *= textureLod(sampler2D(image, filtered), at, 0) + texture(sampler2D(image, filtered), at);
    colour = sum;
}
