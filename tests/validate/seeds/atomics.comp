// env: vulkan1.0
#version 460
layout(local_size_x = 8, local_size_y_id = 1) in;
layout(binding = 0) coherent buffer Counters { uint count; int low; float f; uint rest[]; } counters;
layout(binding = 1) uniform Settings { uint limit; } settings;
shared uint total;
void main() {
    atomicAdd(total, counters.rest.length());
    barrier();
    atomicMin(counters.low, int(atomicExchange(counters.rest[gl_LocalInvocationIndex], settings.limit)));
    memoryBarrierBuffer();
    groupMemoryBarrier();
    counters.f = atomicCompSwap(counters.count, 1u, atomicXor(total, 2u));
}
