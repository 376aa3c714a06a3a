// env: vulkan1.3
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_ARB_fragment_shader_interlock : require
layout(pixel_interlock_ordered, early_fragment_tests) in;
layout(constant_id = 0) const int COUNT = 3;
struct Light { vec3 color; float range[2]; };
layout(binding = 0) uniform Lights { Light lights[4]; layout(row_major) mat3x4 m; };
layout(binding = 1) uniform sampler2D textures[];
layout(location = 0) flat in int mode;
layout(location = 1, component = 2) centroid in vec2 uv;
layout(location = 0, index = 0) out vec4 color;
float weights[COUNT + 1];
float shade(Light light, inout float sum) {
    for (int i = 0; i < COUNT; i++) {
        if (sum > light.range[0] && weights[i] > 0.0) continue;
        if (sum < 0.0) return 0.0;
        do { sum += 1.0; } while (sum < light.range[1]);
    }
    return sum;
}
void main() {
    float sum = gl_FragCoord.z;
    beginInvocationInterlockARB();
    endInvocationInterlockARB();
    switch (mode) {
        case 0: sum = shade(lights[1], sum);
        case 1: if (helperInvocationEXT()) break; demote; break;
        case 2: discard;
        default: sum = m[1].x;
    }
    color = texture(textures[nonuniformEXT(mode)], uv) * sum;
    gl_FragDepth = gl_FrontFacing ? sum : gl_SampleMaskIn[0];
}
