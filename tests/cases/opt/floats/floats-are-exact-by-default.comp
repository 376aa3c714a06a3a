// contains: OpFAdd %float %\w+ %float_0\n
// contains: OpFMul %float %\w+ %float_0\n
// contains: OpFDiv
// never: Fma
void main() {
    float x = uintBitsToFloat(io[8]);
    io[0] = floatBitsToUint(x + 0.0);
    io[1] = floatBitsToUint(x * 0.0 + x);
    io[2] = floatBitsToUint(x / 3.0);
}
