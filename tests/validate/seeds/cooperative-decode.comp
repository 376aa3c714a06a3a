// env: vulkan1.3
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_NV_cooperative_matrix_decode_vector : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { float16_t h[]; } data;
layout(buffer_reference) buffer Packed { f16vec4 values; };
float16_t one(const in Packed block, const in uint where[2], const in uint within[2]) { return block.values[within[1]]; }
f16vec4 four(const in Packed block, const in uint where[2], const in uint within[2]) { return block.values; }
void main() {
    tensorLayoutNV<2> shape = setTensorLayoutBlockSizeNV(createTensorLayoutNV(2), 1u, 4u);
    coopmat<float16_t, gl_ScopeWorkgroup, 16, 32, gl_MatrixUseA> a;
    coopMatLoadTensorNV(a, data.h, 0u, shape, one, four);
    coopMatStoreTensorNV(a, data.h, 0u, shape);
}
