// An address has no constant form.
// runs: no, because the address is made up
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(buffer_reference) buffer Cell { uint value; };
struct Pair { Cell cell; uint n; };
void main() {
    Cell a = Cell(uvec2(4096, 0));
    Cell b = Cell(uint64_t(0));
    Pair pair;
    pair.n = 1;
    if (io[0] > 1) pair.cell = io[1] > 0 ? a : b;
    io[2] = pair.cell.value + pair.n + uint(uint64_t(b));
}
