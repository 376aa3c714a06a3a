// lacks: OpS(Div|Convert)|OpShift|OpI(Add|Mul)|OpExtInst|OpMatrix|OpF(Add|Convert)|OpDot|OpCapability (Int|Float)
#extension GL_EXT_shader_explicit_arithmetic_types : require
void main() {
    int8_t tiny = int8_t(-128);
    uint16_t small = 65535us;
    int64_t large = -5l << 40;
    float16_t half_ = 2048.0hf;
    mat2 m = mat2(1, 2, 3, 4);
    vec2 v = vec2(0.5, -1);
    io[0] = uint(tiny / int8_t(3));
    io[1] = uint(small * small + small);
    io[2] = uint(large >> 36);
    io[3] = floatBitsToUint(float(half_ + 1.0hf));
    io[4] = floatBitsToUint(dot(m * m * v, abs(v)) + determinant(m));
    io[5] = packHalf2x16(clamp(v, -0.75, 0.25)) + findMSB(int(tiny));
}
