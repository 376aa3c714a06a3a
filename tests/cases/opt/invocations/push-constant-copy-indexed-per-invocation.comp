// Vulkan allows only dynamically uniform indices into a push constant array, so the local copy must stay.
// contains: OpAccessChain %_ptr_Function_uint
layout(local_size_x = 4) in;
layout(push_constant) uniform Push { uint table[4]; };
void main() {
    uint copy[4] = table;
    io[gl_LocalInvocationIndex] = copy[3 - gl_LocalInvocationIndex];
}
