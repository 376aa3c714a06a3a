// count: 2 OpImageRead
// runs: no, because the runner binds no images
layout(binding = 1, r32ui) uniform uimage2D picture;
uint peek() { return imageLoad(picture, ivec2(0)).x; }
void main() {
    uint before = peek();
    imageStore(picture, ivec2(0), uvec4(before + 1));
    io[0] = before + peek();
}
