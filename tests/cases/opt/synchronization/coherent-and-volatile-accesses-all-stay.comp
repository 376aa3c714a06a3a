// count: 4 OpLoad
// count: 5 OpStore
layout(binding = 1) coherent buffer Coherent { uint seen; };
layout(binding = 2) volatile buffer Volatile { uint port; };
void main() {
    seen = 1;
    seen = 2;
    port = 3;
    port = 4;
    uint ignored = port;
    io[0] = seen + seen + port;
}
