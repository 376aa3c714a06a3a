// count: 1 OpLoad
// count: 4 OpStore
layout(binding = 0) buffer View { uint view[]; };
void main() {
    io[0] = 7;
    view[0] = 8;
    io[1] = io[0];
    io[0] = 9;
}
