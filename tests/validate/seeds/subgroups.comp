// env: vulkan1.1
#version 460
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_rotate : require
#extension GL_NV_shader_subgroup_partitioned : require
#extension GL_EXT_shader_realtime_clock : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { vec2 v; uint u; int i; } data;
void main() {
    vec2 v = subgroupBroadcast(data.v, 1u) + subgroupBroadcastFirst(data.v);
    bool b = subgroupElect() != subgroupAll(v.x > 0.0) != subgroupAllEqual(v);
    uvec4 mask = subgroupBallot(subgroupOr(b)) & gl_SubgroupLtMask;
    uint u = subgroupBallotBitCount(mask) + subgroupBallotFindLSB(mask) + gl_SubgroupInvocationID;
    b = subgroupInverseBallot(mask) != subgroupBallotBitExtract(mask, u);
    v = subgroupShuffle(v, u) + subgroupShuffleUp(v, 1u) + subgroupQuadBroadcast(v, 2u) + subgroupQuadSwapDiagonal(v);
    subgroupBarrier();
    data.v = subgroupAdd(v) + subgroupClusteredMin(v, 4u) + subgroupClusteredRotate(v, u, 2u);
    data.u = subgroupExclusiveMax(u) + subgroupPartitionedAddNV(u, subgroupPartitionNV(v)) + clockRealtime2x32EXT().x;
    data.i = subgroupInclusiveXor(data.i) + int(b);
}
