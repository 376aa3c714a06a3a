// SPIRV-Cross never declares the mediump twin of a highp value parameter, so the parameter is copied first.
// keeps: filtered
// contains: %depth = OpFunctionParameter %float
// count: 1 OpCopyObject %float %depth
// never: Step %depth
precision mediump float;
precision mediump sampler2D;
layout(location = 0) in highp vec2 uv;
layout(location = 0) out vec4 color;
layout(set = 0, binding = 0) uniform sampler2D map;
vec3 filtered(highp vec2 at, highp float depth) {
    float limit = depth;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 100; i++) {
        vec4 texel = texture(map, at + float(i) * 0.01);
        sum += texel.rgb * step(limit, texel.a);
    }
    return sum;
}
void main() { color = vec4(filtered(uv, uv.x) + filtered(uv.yx, uv.y), 1.0); }
