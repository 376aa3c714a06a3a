// A driver keeps a descriptor once for the subgroup, so the first loop leaves only that of its last trip.
// env: vulkan1.3
// count: 2 OpAccessChain %\w+ %textures
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 1) uniform sampler2D textures[4];
layout(location = 0) flat in uint mine;
layout(location = 0) out vec4 colour;
void main() {
    vec4 first, second;
    for (;;) if (subgroupBroadcastFirst(mine) == mine) { first = texelFetch(textures[mine], ivec2(0), 0); break; }
    for (;;) if (subgroupBroadcastFirst(mine) == mine) { second = texelFetch(textures[mine], ivec2(1), 0); break; }
    colour = first + second;
}
