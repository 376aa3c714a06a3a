// env: vulkan1.3
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { float16_t h[]; } data;
layout(buffer_reference) buffer Packed { float16_t scale; };
float16_t decode(const in Packed block, const in uint where[2], const in uint within[2]) { return block.scale; }
float16_t larger(const in float16_t a, const in float16_t b) { return max(a, b); }
float16_t scaled(const in uint row, const in uint column, const in float16_t x, const in float by) { return x; }
void main() {
    tensorLayoutNV<2> shape = setTensorLayoutDimensionNV(createTensorLayoutNV(2), 64u, 64u);
    shape = sliceTensorLayoutNV(setTensorLayoutBlockSizeNV(setTensorLayoutStrideNV(shape, 64u, 1u), 1u, 4u), 0u, 16u, 0u, 32u);
    tensorViewNV<2, false, 1, 0> view = setTensorViewClipNV(createTensorViewNV(2, false, 1, 0), 0u, 8u, 0u, 8u);
    coopmat<float16_t, gl_ScopeWorkgroup, 16, 32, gl_MatrixUseAccumulator> c;
    coopmat<float16_t, gl_ScopeWorkgroup, 32, 16, gl_MatrixUseB> b;
    coopMatLoadTensorNV(c, data.h, 0u, shape, view, decode);
    coopMatReduceNV(c, c, gl_CooperativeMatrixReduceRowNV, larger);
    coopMatPerElementNV(c, c, scaled, 2.0);
    coopMatTransposeNV(b, c);
    coopMatStoreTensorNV(coopmat<float16_t, gl_ScopeWorkgroup, 16, 32, gl_MatrixUseA>(c), data.h, 0u, shape);
}
