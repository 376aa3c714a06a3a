// env: vulkan1.3
// count: 2 OpLoad %bool|OpIsHelperInvocation
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) out vec4 colour;
void main() {
    bool before = gl_HelperInvocation;
    if (gl_FragCoord.x > 3.0) demote;
    colour = vec4(before, gl_HelperInvocation, 0, 1);
}
