// env: vulkan1.0
#version 460
layout(triangles, invocations = 2) in;
layout(points, max_vertices = 4) out;
layout(location = 0) in Vertex { vec3 normal; flat ivec2 id; } vertices[];
layout(location = 0, stream = 1, xfb_buffer = 0, xfb_offset = 0, xfb_stride = 16) out vec3 normal;
void main() {
    gl_Position = gl_in[gl_InvocationID].gl_Position;
    gl_Layer = vertices[0].id.x;
    gl_PrimitiveID = gl_PrimitiveIDIn;
    normal = vertices[1].normal;
    EmitStreamVertex(1);
    EndStreamPrimitive(1);
    EmitVertex();
    EndPrimitive();
}
