// Without Int16, a 16-bit value may not be a constant, a phi or a select.
// never: OpCapability Int16
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 1) buffer Narrow { uint16_t narrow[8]; };
void main() {
    uint seven = 7;
    narrow[0] = uint16_t(seven);
    if (io[0] > 1) narrow[1] = narrow[4]; else narrow[1] = narrow[0];
    io[1] = uint(narrow[0]) + uint(narrow[1]);
}
