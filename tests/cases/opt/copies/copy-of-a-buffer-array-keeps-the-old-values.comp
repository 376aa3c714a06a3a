// contains: OpVariable \S+ Function
layout(binding = 1) buffer Table { uint rows[4]; };
void main() {
    uint copy[4] = rows;
    rows[1] = 99;
    io[0] = copy[io[1]];
}
