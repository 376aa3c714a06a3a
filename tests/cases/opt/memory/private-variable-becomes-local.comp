// lacks: Private
uint sum = 0;
const uint unused = 3;
uint limit = 4;
void add(uint n) { sum += n; }
void main() {
    for (uint i = 0; i < limit + io[0]; i++) add(io[i]);
    io[0] = sum;
}
