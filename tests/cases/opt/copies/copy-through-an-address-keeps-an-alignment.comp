// lacks: OpVariable \S+ Function
// contains: OpLoad %float \S+ Aligned 4
// runs: no, because it needs an address
#extension GL_EXT_buffer_reference : require
layout(buffer_reference, buffer_reference_align = 16) buffer Table { float rows[16]; };
layout(push_constant) uniform Push { Table table; };
void main() {
    float copy[16] = table.rows;
    io[0] = uint(copy[io[1]]);
}
