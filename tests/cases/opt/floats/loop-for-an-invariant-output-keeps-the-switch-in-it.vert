// Without the switch, a driver could unroll the loop in this module and not in another that computes the same position.
// contains: OpSwitch
layout(location = 0) in vec4 at;
invariant gl_Position;
float bend(float x) {
    if (x > 0) {
        x = x * x * at.y + at.z * x + at.w;
        if (x > 4) return x;
    }
    return sin(x) * cos(x) * at.y + tan(x) * at.z + x * at.w;
}
void main() {
    float sum = 0;
    for (int i = 0; i < 4; i++) sum += bend(at.x + i);
    gl_Position = vec4(sum);
}
