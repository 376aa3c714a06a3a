// `age` uses one member, so the fetch into another is dead, and the array needn't be in memory.
// lacks: OpImageFetch|OpVariable \S+ Function
// keeps: age
// runs: no, because it has a texture
layout(binding = 1) uniform usampler2D glow;
struct Hit { uint rows[4]; uint life; uint glow; };
void age(inout Hit hit, uint n) {
    for (uint i = 0; i < n; i++) hit.life += (io[i] * io[i + 1] + (io[i + 2] ^ hit.life)) / (io[i + 4] | hit.rows[2]);
}
void main() {
    Hit hit = Hit(uint[](1, 2, io[3], 4), io[0], texelFetch(glow, ivec2(0), 0).x);
    age(hit, io[1]);
    age(hit, io[2]);
    age(hit, io[3]);
    io[0] = hit.life;
}
