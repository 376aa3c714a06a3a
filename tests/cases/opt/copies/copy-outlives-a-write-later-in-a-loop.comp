// The write stands after the read, but the next trip would see it.
// contains: OpVariable \S+ Function
// buffer 0.0: 3 1 0
// buffer 0.1: 5 6 7 8
// expect 0.0: _ _ 18
layout(binding = 1) buffer Table { uint rows[4]; };
void main() {
    uint copy[4] = rows;
    uint sum = 0;
    for (uint i = 0; i < io[0]; i++) {
        sum += copy[io[1]];
        rows[1] = 99;
    }
    io[2] = sum;
}
