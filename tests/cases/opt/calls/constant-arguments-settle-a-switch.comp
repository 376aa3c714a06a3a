// What one call returns is the constant of the next.
// modes: all
// lacks: OpSwitch|OpFunctionCall
// buffer 0.0: 7 3 0
// expect 0.0: _ _ 31
uint decode(uint code) {
    switch (code) { case 0: return 3; case 1: return 2; case 2: return 0; case 3: return 1; }
    return 9;
}
uint combine(uint mode, uint a, uint b) {
    switch (mode) {
        case 0: return a + b;
        case 1: return a - b;
        case 2: return a * b;
        case 3: return a / (b | 1);
    }
    return a ^ b;
}
void main() { io[2] = combine(decode(2), io[0], io[1]) + combine(decode(1), io[0], io[1]); }
