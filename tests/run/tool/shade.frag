#version 450

layout(set = 0, binding = 0) uniform Light {
    vec4 tint;
    float gain;
} light;

layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 colour;

void main()
{
    colour = vec4(normal.zxy * light.gain + light.tint.xyz, light.gain * 0.625);
}
