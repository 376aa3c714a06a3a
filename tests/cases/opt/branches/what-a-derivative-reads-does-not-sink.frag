// Neighbours that skip the branch would no longer have the coordinates.
// contains: (?s) Sin .*OpBranchConditional
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 colour;
void main() {
    vec3 warped = sin(at.xyz);
    colour = vec4(0);
    if (at.w > 0) colour = texture(image, warped.zx);
}
