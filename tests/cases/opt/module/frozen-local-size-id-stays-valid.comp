// env: vulkan1.3
// options: {"spec": {"0": 2}}
// lacks: OpSpecConstant
layout(local_size_x_id = 0) in;
void main() { io[gl_LocalInvocationIndex] = gl_WorkGroupSize.x; }
