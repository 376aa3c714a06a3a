// All invocations leave the loop together, so the index is as uniform after it as in it.
// lacks: OpVariable %_ptr_Function__arr
// runs: no, because the case has no array of buffers
layout(local_size_x = 4) in;
layout(binding = 1) uniform Table { uvec4 k[2]; } tables[4];
void main() {
    uint i = 0;
    uvec4 got[2];
    do got = tables[i].k; while (i++ != io[4]);
    io[gl_LocalInvocationIndex] = got[io[5]].x;
}
