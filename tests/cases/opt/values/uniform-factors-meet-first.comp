// The product of the two push constants is made once for a subgroup. A product that is used twice stays as it is.
// push: 3 5
// buffer 0.0: 0 0 0
// expect 0.0: 105 10 30
// contains: (?s)(%\w+) = OpLoad [^\n]*\n[^\n]*\n(%\w+) = OpLoad [^\n]*\n%\w+ = OpIMul %uint \1 \2\n
// count: 4 OpIMul
layout(push_constant) uniform Sizes { uint width, height; };
void main() {
    io[0] = (gl_LocalInvocationIndex + 7) * width * height;
    uint row = (gl_LocalInvocationIndex + 2) * height;
    io[1] = row;
    io[2] = row * width;
}
