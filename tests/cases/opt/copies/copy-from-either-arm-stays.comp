// buffer 0.0: 1 0 0
// buffer 0.1: 5 6 7 8
// expect 0.0: _ _ 6
layout(binding = 1) buffer Table { uint first[2]; uint second[2]; };
void main() {
    uint copy[2] = first;
    if (io[1] != 0) copy = second;
    io[2] = copy[io[0]];
}
