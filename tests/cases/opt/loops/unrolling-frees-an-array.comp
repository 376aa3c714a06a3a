// Only the counters index the array, so without the loops it needs no memory.
// lacks: OpVariable %\w+ Function
void main() {
    uint t[40], r = 0;
    for (int j = 0; j < 40; j++) t[j] = io[j];
    for (int j = 0; j < 40; j++) r = r * r + t[39 - j];
    io[0] = r;
}
