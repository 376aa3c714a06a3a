// env: vulkan1.2 --scalar-block-layout
#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 1) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Node { Node next; vec3 v; uint count; mat2 m; double d[]; };
layout(push_constant) uniform Push { Node head; uvec2 raw; } push;
Node last(Node node) {
    while (uint64_t(node.next) != 0ul) node = node.next;
    return node;
}
void main() {
    Node node = last(push.head);
    Node other = node.count > 1u ? Node(push.raw) : Node(uint64_t(node) + 64ul);
    other.v = node.v * node.m[1].x;
    other.d[atomicAdd(node.count, uvec2(other).x)] = 1.0;
}
