// count: 2 OpDPdx
layout(location = 0) in float depth;
layout(location = 0) out float colour;
void main() {
    colour = 0.0;
    for (int i = 0;; i++) {
        colour += dFdx(depth);
        if (float(i) > min(depth, 3.0)) break;
    }
    colour += dFdx(depth);
}
