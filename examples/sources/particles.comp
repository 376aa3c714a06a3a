#version 450
// Moves particles around a point mass, and bounces them off the floor.

layout(local_size_x = 64) in;
layout(constant_id = 0) const bool BOUNCE = true;

struct Particle {
    vec3 position;
    float age;
    vec3 velocity;
    float lifetime;
};

layout(set = 0, binding = 0) buffer Particles { Particle particles[]; };
layout(push_constant) uniform Step {
    vec3 attractor;
    float seconds;
    uint count;
} step;

vec3 pull(vec3 position) {
    vec3 offset = step.attractor - position;
    float softened = dot(offset, offset) + 0.01;
    return offset * inversesqrt(softened * softened * softened);
}

void bounce(inout Particle particle) {
    if (particle.position.y < 0.0) {
        particle.position.y = -particle.position.y;
        particle.velocity.y *= -0.8;
    }
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= step.count) return;
    Particle particle = particles[index];
    particle.velocity += pull(particle.position) * step.seconds;
    particle.position += particle.velocity * step.seconds;
    particle.age = min(particle.age + step.seconds, particle.lifetime);
    if (BOUNCE) bounce(particle);
    particles[index] = particle;
}
