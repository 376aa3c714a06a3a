#version 460
layout(constant_id = 0) const int unusedCount = 3;
layout(constant_id = 1) const float usedScale = 2.0;
layout(constant_id = 2) const bool onlyInDeadCode = true;
layout(constant_id = 3) const int onlyInAnExpression = 4;
const int unusedExpression = onlyInAnExpression * 2;
layout(location = 0) in vec4 usedIn;
layout(location = 1) in vec4 unusedIn;
layout(location = 2) sample in vec4 unusedSampleIn;
layout(location = 3) in vec4 deadIn;
layout(location = 0) out vec4 usedOut;
layout(location = 1) out vec4 unusedOut;
layout(early_fragment_tests) in;
layout(binding = 0) uniform Partly { vec4 unusedFirst; vec4 used; vec4 unusedLast; } partly;
layout(binding = 1) uniform sampler2D unusedTexture;
layout(binding = 2) uniform sampler2D inUncalledFunction;
layout(binding = 3) uniform sampler2D inDeadBranch;
layout(binding = 4) buffer Unused { uint words[]; } unusedBuffer;
layout(binding = 5, input_attachment_index = 0) uniform subpassInput unusedAttachment;
layout(binding = 6) uniform sampler2D inDeadCode;
layout(push_constant) uniform Push { vec4 x; } unusedPush;
vec4 unusedPrivate;
vec4 uncalled() { return texture(inUncalledFunction, vec2(0)); }
float twoReturns(float x) { if (x > 1.0) return 1.0; return x; }
void main() {
    vec4 dead = onlyInDeadCode ? texture(inDeadCode, deadIn.xy) : vec4(gl_SampleID + gl_SampleMaskIn[0]);
    if (false) usedOut = texture(inDeadBranch, vec2(0));
    usedOut = usedIn * partly.used * twoReturns(usedScale);
}
