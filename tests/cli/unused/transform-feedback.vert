#version 460
#extension GL_EXT_multiview : require
layout(location = 0, xfb_buffer = 0, xfb_offset = 0, xfb_stride = 32) out vec4 unwritten;
layout(location = 0) in vec4 unusedIn;
void main() { int dead = gl_ViewIndex + gl_DrawID; }
