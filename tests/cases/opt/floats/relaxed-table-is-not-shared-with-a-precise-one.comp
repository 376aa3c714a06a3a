// The second table needs all its bits, so it may not be read from a variable with RelaxedPrecision.
// count: 2 OpVariable \S+ Function
void main() {
    mediump float rough[3] = float[](1.0001, 2.0001, 3.0001);
    highp float fine[3] = float[](1.0001, 2.0001, 3.0001);
    io[4] = uint(rough[io[1]]);
    io[5] = floatBitsToUint(fine[io[3]]);
}
