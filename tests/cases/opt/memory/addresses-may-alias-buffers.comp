// count: 2 OpLoad %uint
// runs: no, because the runner has no addresses
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Cell { uint value; };
layout(push_constant) uniform Push { Cell first, second; };
Cell pick(inout Cell cell) { if (cell.value > 3) return second; cell = second; return first; }
void main() {
    Cell cell = first;
    io[0] = 1;
    pick(cell).value = 2;
    cell.value = io[0];
}
