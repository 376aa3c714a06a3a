// contains: OpSpecConstant %uint 1
// never: OpStore %\w+ %uint_1\n
layout(local_size_x_id = 0, local_size_y = 2) in;
void main() { io[0] = gl_WorkGroupSize.x; io[1] = gl_WorkGroupSize.y; }
