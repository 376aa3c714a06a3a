// The helper's index is only uniform among the invocations that leave on one trip.
// options: {"inline": "none"}
// env: vulkan1.3
// contains: OpFunctionCall [^\n]*\nOpBranch
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 1) uniform sampler2D textures[4];
layout(location = 0) flat in uint mine;
layout(location = 0) out vec4 colour;
vec4 fetch(uint index) { return texelFetch(textures[index], ivec2(0), 0); }
void main() {
    vec4 got;
    for (;;) {
        uint turn = subgroupBroadcastFirst(mine);
        if (turn == mine) { got = fetch(turn); break; }
    }
    colour = got;
}
