#version 460

layout(push_constant) uniform Push {
    float time;
} push;

layout(set = 1, binding = 2) uniform Material {
    layout(offset = 16) vec4 tint;
    layout(offset = 64, row_major) mat2 turn;
    float gain;
};

layout(location = 0) out vec4 colour;

void main() {
    colour = tint * gain + vec4(turn * gl_FragCoord.xy, push.time, 1.0);
}
