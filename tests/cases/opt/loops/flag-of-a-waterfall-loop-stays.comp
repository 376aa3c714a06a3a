// Some drivers run a break block after its loop, and the flag is how an author avoids one.
// env: vulkan1.3
// contains: OpPhi %bool
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4) in;
void main() {
    uint mine = io[gl_LocalInvocationIndex], sum;
    for (;;) {
        bool done = false;
        if (subgroupBroadcastFirst(mine) == mine) { sum = subgroupAdd(1u); done = true; }
        if (done) break;
    }
    io[8 + gl_LocalInvocationIndex] = sum;
}
