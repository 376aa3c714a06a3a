// env: vulkan1.2
#version 460
layout(triangles, fractional_odd_spacing, cw, point_mode) in;
layout(location = 0) in vec2 corner[];
layout(location = 1) patch in mat2 turn;
layout(location = 0) out Surface { vec2 uv; layout(location = 2) float height[2]; } surface;
void main() {
    surface.uv = turn * corner[1] * gl_TessCoord.xy;
    gl_ClipDistance[0] = gl_TessLevelOuter[1];
    gl_PointSize = gl_PrimitiveID;
}
