// Two matrix types that differ only in a specialization constant may become one type, which can't be declared twice.
// env: vulkan1.3
// options: {"spec": {"0": 16, "1": 16}}
// runs: no, because lavapipe lacks these matrix sizes
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 32) in;
layout(constant_id = 0) const uint M = 8;
layout(constant_id = 1) const uint N = 32;
void main() {
    coopmat<uint, gl_ScopeSubgroup, M, 16, gl_MatrixUseAccumulator> a;
    coopmat<uint, gl_ScopeSubgroup, N, 16, gl_MatrixUseAccumulator> b;
    coopMatLoad(a, io, 0, 16, 0);
    coopMatLoad(b, io, 256, 16, 0);
    coopMatStore(a, io, 512, 16, 0);
    coopMatStore(b, io, 768, 16, 0);
}
