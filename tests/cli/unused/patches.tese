#version 460
layout(triangles, equal_spacing, cw) in;
layout(location = 0) patch in vec4 unusedPatch;
layout(location = 1) in Corner { vec4 unused; } corners[];
void main() { gl_Position = vec4(gl_TessCoord, 1); }
