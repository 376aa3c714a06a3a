// env: vulkan1.3
#version 460
#extension GL_NV_cooperative_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_integer_dot_product : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { uint u; i8vec4 b; uvec2 w; float16_t h[]; } data;
void main() {
    coopvecNV<float16_t, 8> x;
    coopvecNV<float16_t, 6> y;
    coopVecLoadNV(x, data.h, 0u);
    coopVecMatMulAddNV(y, x, gl_ComponentTypeFloat16NV, data.h, 64u, gl_ComponentTypeFloat16NV, data.h, 256u,
                       gl_ComponentTypeFloat16NV, 6, 8, gl_CooperativeVectorMatrixLayoutRowMajorNV, false, 16u);
    y = max(y * 2.0hf, y + y);
    y[1] = x[data.u];
    coopVecOuterProductAccumulateNV(x, y, data.h, 0u, 0u, gl_CooperativeVectorMatrixLayoutTrainingOptimalNV,
                                    gl_ComponentTypeFloat16NV);
    coopVecReduceSumAccumulateNV(y, data.h, 16u);
    coopVecStoreNV(coopvecNV<int, 6>(y) << coopvecNV<int, 6>(1), data.h, 32u);
    data.u = dotPacked4x8EXT(data.u, 3u) + dotAccSatEXT(data.b, data.b, 1) + dotEXT(data.w, data.w)
        + dotEXT(data.b, u8vec4(data.b));
}
