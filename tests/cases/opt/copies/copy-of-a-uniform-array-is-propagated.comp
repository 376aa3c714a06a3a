// lacks: OpVariable \S+ Function
layout(binding = 1) uniform Table { uvec4 rows[4]; };
void main() {
    uvec4 copy[4] = rows;
    io[0] = copy[io[1]].y;
}
