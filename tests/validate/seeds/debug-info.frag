// env: vulkan1.2 -gVS
#version 460
struct Ray { vec3 origin; float t[2]; };
layout(binding = 0) uniform Camera { mat2 turn; };
layout(location = 0) out vec2 color;
float reach(Ray ray) {
    if (ray.t[0] > 0.0) {
        bool far = ray.t[1] > 1.0;
        return float(far);
    }
    return ray.origin.x;
}
void main() {
    Ray ray;
    color = turn[0] * reach(ray);
}
