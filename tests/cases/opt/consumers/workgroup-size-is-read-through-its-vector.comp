// SPIRV-Cross declares no constant for a specialized workgroup size, and only knows gl_WorkGroupSize.
// contains: OpCompositeExtract %uint %gl_WorkGroupSize 0
layout(local_size_x_id = 0) in;
void main() { io[0] = io[1] * gl_WorkGroupSize.x + gl_WorkGroupSize.y; }
