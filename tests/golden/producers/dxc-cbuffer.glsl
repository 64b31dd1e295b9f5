#version 460

layout(set = 0, binding = 0) uniform Globals {
    vec4 tint;
    float gain;
};

layout(set = 0, binding = 1) uniform Fog {
    vec4 color;
} fog;

layout(location = 0) out vec4 SV_TARGET;

void main() {
    SV_TARGET = tint * gain + fog.color;
}
