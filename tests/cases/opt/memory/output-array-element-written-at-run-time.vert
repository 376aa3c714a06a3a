// contains: OpLoad %float
layout(location = 0) in int which;
layout(location = 0) out float levels[2];
void main() {
    levels[0] = 1.0;
    levels[1] = 3.0;
    levels[which & 1] = 2.0;
    gl_Position = vec4(levels[0]);
}
