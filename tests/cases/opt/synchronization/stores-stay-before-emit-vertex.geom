// count: 3 OpStore %shade
layout(points) in;
layout(points, max_vertices = 3) out;
layout(location = 0) out float shade;
void main() {
    shade = 1.0;
    EmitVertex();
    shade = 1.0;
    EmitVertex();
    shade = 3.0;
    shade = 2.0;
    EmitVertex();
}
