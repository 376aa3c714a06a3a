// contains: OpVariable \S+ Function
// options: {"inline": "none"}
// buffer 0.0: 1 0
// buffer 0.1: 5 6 7 8
// expect 0.0: _ 6
layout(binding = 1) buffer Table { uint rows[4]; };
void spoil() { rows[1] = 99; }
void main() {
    uint copy[4] = rows;
    spoil();
    io[1] = copy[io[0]];
}
