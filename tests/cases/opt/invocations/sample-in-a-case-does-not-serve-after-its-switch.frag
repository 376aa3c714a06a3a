// A quad may enter the second case in two parts, where the first sample's level is undefined. It is whole again afterwards.
// count: 2 OpImageSampleImplicitLod
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 at;
layout(location = 0) out vec4 colour;
void main() {
    float weight = 1;
    vec4 flat_colour;
    switch (int(at.x)) {
    case 1: weight = at.y;
    default: flat_colour = texture(image, at);
    }
    colour = weight > 4 ? flat_colour : vec4(weight);
    colour.a = texture(image, at).a;
}
