// Before the branch it would see the neighbours that take the other arm.
// count: 2 OpDPdx
layout(location = 0) in vec4 v;
layout(location = 0) out vec4 a;
layout(location = 1) out vec4 b;
void main() { if (v.x > 0) a = sin(dFdx(v)); else b = sin(dFdx(v)); }
