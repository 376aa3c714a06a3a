// Equal operations under different conditions differ, and neither may be hoisted.
// count: 3 OpGroupNonUniformIAdd
// contains: OpBranchConditional
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4) in;
void main() {
    uint lane = gl_LocalInvocationIndex, sum = subgroupAdd(lane);
    if (lane > 1) sum += subgroupAdd(lane);
    for (uint i = 0;; i++) {
        if (i == lane) {
            sum += 100 * subgroupAdd(lane);
            break;
        }
    }
    io[lane] = sum;
}
