// env: vulkan1.3
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 32) in;
layout(constant_id = 0) const uint N = 16;
layout(binding = 0) buffer Data { float16_t h[]; } data;
shared uvec4 tile[64];
void main() {
    coopmat<float16_t, gl_ScopeSubgroup, 16, 8, gl_MatrixUseA> a;
    coopmat<float16_t, gl_ScopeSubgroup, 8, N, gl_MatrixUseB> b;
    coopMatLoad(a, data.h, 0u, 8u, gl_CooperativeMatrixLayoutRowMajor);
    coopMatLoad(b, tile, 0u, 2u, gl_CooperativeMatrixLayoutColumnMajor);
    coopmat<float, gl_ScopeSubgroup, 16, N, gl_MatrixUseAccumulator> c
        = coopmat<float, gl_ScopeSubgroup, 16, N, gl_MatrixUseAccumulator>(float(data.h[0]));
    c = -coopMatMulAdd(a + a, b, c) * 2.0;
    c[1] = (c / c)[0] + c.length();
    coopmat<int, gl_ScopeSubgroup, 16, N, gl_MatrixUseAccumulator> i
        = coopmat<int, gl_ScopeSubgroup, 16, N, gl_MatrixUseAccumulator>(c);
    coopMatStore(i * i, tile, 0u, 4u, gl_CooperativeMatrixLayoutRowMajor);
    coopMatStore(coopmat<float16_t, gl_ScopeSubgroup, 16, N, gl_MatrixUseAccumulator>(c), data.h, 0u, N, 0);
}
