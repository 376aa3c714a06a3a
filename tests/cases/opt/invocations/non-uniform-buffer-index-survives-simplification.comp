// contains: OpDecorate (%\w+) NonUniform[\s\S]*OpStore \1[ ]
// runs: no, because the runner binds one buffer here
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 4) in;
layout(binding = 1) buffer Slots { uvec2 value; } slots[4];
void main() {
    uint index = gl_LocalInvocationIndex;
    slots[nonuniformEXT(index * 1)].value.y = 3;
}
