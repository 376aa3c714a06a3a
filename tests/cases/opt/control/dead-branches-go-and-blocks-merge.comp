// count: 1 OpLabel
void main() {
    uint mode = 2;
    if (mode > 3) io[0] = 1; else io[0] = 2;
    switch (mode) {
    case 1: io[1] = 10; break;
    case 2: io[1] = 20;
    default: io[2] = 30;
    }
    do { io[3] = 40; } while (mode == 0);
}
