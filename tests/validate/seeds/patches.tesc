// env: vulkan1.1
#version 460
layout(vertices = 3) out;
layout(location = 0) in vec2 uv[];
layout(location = 0) out vec2 corner[];
layout(location = 1) patch out dvec3 centre;
void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    corner[gl_InvocationID] = uv[gl_InvocationID];
    barrier();
    centre = dvec3(corner[0], gl_PatchVerticesIn);
    gl_TessLevelOuter[0] = gl_TessLevelInner[0] = 2.0;
}
