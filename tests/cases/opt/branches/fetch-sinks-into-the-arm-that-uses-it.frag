// Invocations that skip the branch no longer fetch, and the sampled image goes along.
// contains: (?s)OpBranchConditional.*OpSampledImage.*OpImageSampleExplicitLod
// count: 1 OpImageSampleExplicitLod
layout(binding = 0) uniform texture2D image;
layout(binding = 1) uniform sampler filtered;
layout(location = 0) in vec3 at;
layout(location = 0) out vec4 colour;
void main() {
    vec4 texel = textureLod(sampler2D(image, filtered), at.xy, 0);
    colour = vec4(0);
    if (at.z > 0) colour = texel;
}
