// options: {"inline": "none"}
layout(local_size_x = 4) in;
shared uint cell;
void overwrite() {
    barrier();
    if (gl_LocalInvocationIndex == 3) cell = 9;
    barrier();
}
void main() {
    if (gl_LocalInvocationIndex == 0) cell = 1;
    barrier();
    uint before = cell;
    overwrite();
    io[gl_LocalInvocationIndex] = before * 16 + cell;
}
