// env: vulkan1.3
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_cooperative_matrix_maintenance1 : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#define MATRIX(type, use) coopmat<type, gl_ScopeSubgroup, 16, 16, use>
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { uvec2 where; float16_t h[]; } data;
float larger(const in float a, const in float b) { return max(a, b); }
float scaled(const in uint row, const in uint column, const in float x, const in float by) { return x * by; }
void main() {
    MATRIX(float16_t, gl_MatrixUseA) a;
    coopMatLoad(a, data.h, 0u, 16u, gl_CooperativeMatrixLayoutRowMajor);
    MATRIX(float, gl_MatrixUseAccumulator) c = MATRIX(float, gl_MatrixUseAccumulator)(a);
    coopMatReduceEXT(c, c, gl_CooperativeMatrixReduceRowEXT, larger);
    coopMatPerElementEXT(c, c, scaled, 2.0);
    data.where = coopMatGetCoordinateEXT(c, 1u);
    MATRIX(float16_t, gl_MatrixUseB) turned, straight = MATRIX(float16_t, gl_MatrixUseB)(c);
    coopMatTransposeEXT(turned, c);
    coopMatStore(turned + straight, data.h, 0u, 16u, gl_CooperativeMatrixLayoutRowMajor);
    MATRIX(float, gl_MatrixUseA) wide;
    coopMatTransposeEXT(wide, c);
    coopMatStore(wide, data.h, 256u, 32u, gl_CooperativeMatrixLayoutRowMajor);
}
