#version 450
#extension GL_EXT_scalar_block_layout : require
// An unsized array of tightly packed structs, which std430 cannot reach with padding.
layout(local_size_x = 2) in;

struct Particle {
    vec3 position;
    vec3 velocity;
    int age;
    uint hits;
    mat2 spin;
};

layout(binding = 0, scalar) buffer Swarm {
    uint count;
    vec3 wind;
    Particle particles[];
};

layout(binding = 1, scalar) buffer Trail { vec3 points[]; };

void main() {
    uint i = gl_LocalInvocationIndex;
    if (gl_WorkGroupID != uvec3(0)) return;
    particles[i].position += particles[i].spin[1].x * particles[i].velocity + wind;
    particles[i].velocity[particles[i].hits % 3] = -0.25;
    particles[i].age -= 7;
    atomicAdd(particles[i].hits, 5u);
    particles[i + 2] = particles[i];
    points[i].zx = particles[i].position.xy;
    if (i == 0) count = 1000 * particles.length() + points.length();
}
