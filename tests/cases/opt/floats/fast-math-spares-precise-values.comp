// options: {"fast_math": true}
// count: 1 OpFAdd
// lacks: OpFDiv
layout(binding = 1) buffer Results { float loose, strict; };
void main() {
    float x = uintBitsToFloat(io[8]), y = uintBitsToFloat(io[9]);
    precise float kept = y + 0.0;
    loose = (x + 0.0) / 4.0;
    strict = kept;
}
