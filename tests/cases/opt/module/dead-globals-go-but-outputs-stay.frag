// lacks: sampler|%Unused|OpTypeFloat 64|Float64|%float_9|%ignored
// contains: %unwritten = OpVariable
layout(binding = 0) uniform sampler2D sampler_;
layout(binding = 1) uniform Unused { double d; };
layout(location = 0) in vec2 ignored;
layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 unwritten;
void main() {
    vec4 dead = texture(sampler_, ignored) * float(d) * 9.0;
    colour = vec4(1);
}
