// RADV would keep the switch as a loop. `scale` is set only on the way that goes on, and one return ends its arm.
// words: 0 1 2 3 4 5 6 7 8 9 10 11
// never: OpSwitch
uint shade(uint x) {
    uint scale;
    if (x > 2) {
        io[16 + x] = x * 3;
        if (x > 8) {
            if (io[x] == 10) return 7;
        } else if (x == 4) {
            io[30] += 1;
            return io[5] + 1;
        }
        scale = io[x - 1] * 5;
        if (scale == 25) return scale + x;
    } else {
        if (x == 0) return 1;
        scale = 2;
    }
    io[31] += scale;
    return io[x] * scale + 2;
}
void main() {
    for (uint i = 0; i <= io[11]; i++) io[32 + i] = shade(io[i]);
}
