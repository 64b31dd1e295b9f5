// Uniform blocks with gaps, both majorities, structs and arrays, and specialization constants.
#version 450

struct Light {
    vec3 colour;
    float reach;
    mat2 turn;
};

layout(constant_id = 3) const int STEPS = 2;
layout(constant_id = 5) const float GAIN = 0.5;
layout(constant_id = 6) const bool INVERTS = false;

layout(set = 1, binding = 2) uniform Scene {
    layout(offset = 16) vec2 shift;
    layout(offset = 64, row_major) mat3 basis;
    Light lights[2];
    float weights[3];
} scene;
layout(set = 0, binding = 2) uniform Bias { vec4 value; int count; } bias;
layout(push_constant) uniform Push { float scale; layout(offset = 32) vec2 origin; } push;

layout(location = 0) out vec4 colour;

void main()
{
    vec2 at = (gl_FragCoord.xy - push.origin) * push.scale + scene.shift;
    vec3 sum = vec3(scene.weights[2], scene.weights[1], float(bias.count));
    for (int i = 0; i < 2; i++)
        sum += scene.basis * scene.lights[i].colour * length(scene.lights[i].turn * at) * scene.lights[i].reach;
    colour = vec4(INVERTS ? -sum : sum, GAIN * float(STEPS)) + bias.value;
}
