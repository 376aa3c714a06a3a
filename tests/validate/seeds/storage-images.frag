// env: vulkan1.1
#version 460
#extension GL_ARB_sparse_texture2 : require
#extension GL_ARB_sparse_texture_clamp : require
layout(binding = 0, rgba8) uniform image2D plain;
layout(binding = 1, r32ui) uniform uimageCubeArray cubes;
layout(binding = 2, r32i) uniform iimage2DMSArray multi;
layout(binding = 3) writeonly uniform image1D line;
layout(binding = 4, input_attachment_index = 0) uniform subpassInput previous;
layout(binding = 5) uniform sampler2D sparse;
layout(binding = 6) uniform sampler2DShadow shadow;
layout(location = 0) in vec3 v;
layout(location = 1) flat in ivec3 i;
layout(location = 0) out vec4 color;
void main() {
    vec4 texel = imageLoad(plain, i.xy) + imageLoad(multi, i, 1) + subpassLoad(previous);
    imageStore(line, imageSize(cubes).z, texel);
    imageStore(multi, i, 2, ivec4(imageAtomicAdd(cubes, i, 1u), imageAtomicCompSwap(multi, i, 1, 2, 3), i.xy));
    float depth;
    int code = sparseTextureClampARB(sparse, v.xy, v.z, texel) | sparseTextureLodARB(shadow, v, 0.0, depth)
        | sparseTexelFetchARB(sparse, i.xy, 0, texel) | sparseTextureGatherARB(sparse, v.xy, texel, 1)
        | sparseImageLoadARB(plain, i.xy, texel);
    color = sparseTexelsResidentARB(code) ? texel : vec4(depth);
}
