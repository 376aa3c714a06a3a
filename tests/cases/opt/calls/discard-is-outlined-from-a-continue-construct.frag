// options: {"inline": "all"}
// lacks: %advance
// contains: OpKill
layout(location = 0) flat in int limit;
layout(location = 0) out float colour;
void advance(inout int i) { if (++i == 3) discard; }
void main() {
    colour = 0.0;
    for (int i = 0; i < (limit & 7); advance(i)) colour += 1.0;
}
