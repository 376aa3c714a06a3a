// Every invocation divides, whichever arm it takes.
// count: 1 OpUDiv
void main() {
    uint x = io[4], y = io[0];
    if (x > 2) io[8] = x / y + 1; else io[9] = x / y * x;
}
