// lacks: OpVariable \S+ Function
layout(binding = 1, row_major) uniform Table { mat2x3 matrices[2]; };
void main() {
    mat2x3 copy[2] = matrices;
    io[0] = floatBitsToUint(copy[io[1]][1].z);
}
