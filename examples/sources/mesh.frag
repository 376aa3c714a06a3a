#version 450
// Blinn-Phong shading with point lights.

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 2) in vec2 surfaceUv;
layout(location = 0) out vec4 color;

struct Light {
    vec3 position;
    float range;
    vec3 color;
};

layout(set = 0, binding = 1) uniform Scene {
    vec3 eye;
    uint lightCount;
    Light lights[8];
} scene;
layout(set = 1, binding = 0) uniform sampler2D albedoMap;

vec3 shade(Light light, vec3 normal, vec3 albedo) {
    vec3 toLight = light.position - worldPosition;
    float falloff = clamp(1.0 - length(toLight) / light.range, 0.0, 1.0);
    vec3 halfway = normalize(normalize(toLight) + normalize(scene.eye - worldPosition));
    float diffuse = max(dot(normal, normalize(toLight)), 0.0);
    float specular = pow(max(dot(normal, halfway), 0.0), 32.0);
    return light.color * falloff * falloff * (albedo * diffuse + specular);
}

void main() {
    vec4 albedo = texture(albedoMap, surfaceUv);
    if (albedo.a < 0.5) discard;
    vec3 total = 0.03 * albedo.rgb;
    for (uint i = 0; i < scene.lightCount; i++) {
        total += shade(scene.lights[i], normalize(worldNormal), albedo.rgb);
    }
    color = vec4(total / (total + 1.0), 1.0);
}
