// env: vulkan1.3
// runs: no, because lavapipe lacks these matrix sizes
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#define Matrix coopmat<uint, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>
layout(local_size_x = 32) in;
void main() {
    Matrix a = Matrix(1u), b[2];
    b[0] = Matrix(io[0]);
    b[1] = a - a;
    a[0] = b[0][1] + a[2];
    for (int i = 0; i < a.length(); i++) a[i] += b[1][0];
    if (io[1] > 0) a = a + b[0] * 1u;
    coopMatStore(a, io, 0, 16, 0);
}
