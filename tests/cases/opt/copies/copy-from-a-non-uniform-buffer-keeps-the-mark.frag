// lacks: OpVariable \S+ Function
// contains: (?s)OpDecorate (%\w+) NonUniform.*OpLoad %float \1\b
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) readonly buffer Table { float rows[8]; } tables[4];
layout(location = 0) flat in ivec2 at;
layout(location = 0) out float colour;
void main() {
    float copy[8] = tables[nonuniformEXT(at.x)].rows;
    colour = copy[at.y];
}
