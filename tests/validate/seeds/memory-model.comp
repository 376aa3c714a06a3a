// env: vulkan1.3
#version 460
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_float2 : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 8) in;
layout(binding = 0) devicecoherent buffer Data { uint flag; float f; uint64_t wide; double d; } data;
layout(binding = 1, r32f) workgroupcoherent volatile uniform image2D picture;
shared int tile[8];
void main() {
    uint flag = atomicLoad(data.flag, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire | gl_SemanticsMakeVisible);
    tile[flag] = int(atomicMax(data.wide, 1ul));
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
    data.f = atomicAdd(data.f, 1.0) + float(atomicMin(data.d, 2.0)) + tile[0];
    imageStore(picture, ivec2(0), imageLoad(picture, ivec2(1)) * data.f);
    memoryBarrier(gl_ScopeQueueFamily, gl_StorageSemanticsImage, gl_SemanticsRelease | gl_SemanticsMakeAvailable);
    atomicCompSwap(data.flag, 1u, 2u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease,
                   gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
    atomicStore(data.flag, 1u, gl_ScopeSubgroup, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
}
