// The alignment 16 has the bit of MakePointerVisible, and orders nothing.
// count: 1 OpLoad %v4uint
// runs: no, because the runner has no addresses
#extension GL_EXT_buffer_reference : require
layout(buffer_reference, buffer_reference_align = 16) buffer Cell { uvec4 first, second; };
layout(push_constant) uniform Push { Cell cell; };
void main() {
    uvec4 unused = cell.second;
    cell.second = cell.first + cell.first;
}
