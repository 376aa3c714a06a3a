// An image is often filtered in place, through two views.
// contains: (?s)OpImageFetch.*OpImageWrite
layout(binding = 1) uniform sampler2D before;
layout(binding = 2, rgba8) uniform writeonly image2D after;
void main() {
    vec4 old = texelFetch(before, ivec2(0), 0);
    imageStore(after, ivec2(0), vec4(1));
    if (io[0] != 0) io[1] = uint(old.x);
}
