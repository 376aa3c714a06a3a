// A function that never returns is inlined too when everything must be.
// options: {"inline": "all"}
// lacks: OpFunctionCall
layout(location = 0) in float alpha;
layout(location = 0) out float colour;
void reject() { discard; }
void main() {
    if (alpha < 0.25) reject();
    colour = alpha;
    if (alpha > 0.75) reject();
}
