// env: vulkan1.2
#version 460
layout(binding = 0) uniform sampler2D plain;
layout(binding = 1) uniform sampler2DArrayShadow shadows;
layout(binding = 2) uniform isamplerCube cube;
layout(binding = 3) uniform texture3D volume;
layout(binding = 4) uniform sampler filters[2];
layout(binding = 5) uniform usampler2DMS multi;
layout(binding = 6) uniform samplerBuffer texels;
layout(binding = 7) uniform sampler2DShadow shadow;
layout(location = 0) in vec4 v;
layout(location = 1) flat in ivec3 i;
layout(location = 0) out vec4 color;
const ivec2 offsets[4] = {ivec2(0), ivec2(1), ivec2(2), ivec2(3)};
void main() {
    color = texture(plain, v.xy, v.z) + textureLodOffset(plain, v.xy, v.z, ivec2(1)) + textureProj(plain, v.xyz)
        + textureGrad(cube, v.xyz, v.xyz, v.yzw) + textureProjLod(sampler3D(volume, filters[1]), v, 0.0)
        + texture(shadows, v) + textureLod(shadow, v.xyz, 1.0) + textureProj(shadow, v) + textureProjLod(shadow, v, 1.0)
        + textureGatherOffset(plain, v.xy, i.xy, 2) + textureGatherOffsets(shadows, v.xyz, v.w, offsets)
        + texelFetch(plain, i.xy, i.z) + texelFetch(multi, i.xy, 1) + texelFetch(texels, i.x)
        + textureSize(shadows, 0).z + textureSize(multi).x + textureQueryLod(cube, v.xyz).x
        + textureQueryLevels(plain) + textureSamples(multi);
}
