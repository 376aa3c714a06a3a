// contains: OpControlBarrier.*\n(.*\n)*.*OpLoad %float
// runs: no, because the invocations of a patch are not run together
layout(vertices = 3) out;
layout(location = 0) patch out float level;
void main() {
    if (gl_InvocationID == 0) level = 1.0;
    float before = level;
    barrier();
    gl_TessLevelInner[0] = level + before;
}
