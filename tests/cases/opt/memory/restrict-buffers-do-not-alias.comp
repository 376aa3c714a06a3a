// lacks: OpLoad
layout(binding = 1) restrict buffer Other { uint other[]; };
void main() {
    io[0] = 7;
    other[0] = 8;
    io[1] = io[0];
}
