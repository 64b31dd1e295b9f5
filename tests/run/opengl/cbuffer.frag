#version 450
#extension GL_EXT_scalar_block_layout : require
// Layouts that std140 cannot reach with padding: vectors off their alignment, short strides, and
// structs of mixed kinds.
struct Light {
    float range;
    vec3 position;
    int kind;
};

layout(binding = 0, scalar) uniform Frame {
    mat4 view;
    float time;
    vec3 sun;
    float weights[6];
    layout(row_major) mat2x3 basis;
    Light lights[3];
    vec2 across;
    layout(offset = 208) vec4 tint;
    layout(offset = 256) uint pick;
} frame[2];

layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 other;

void main() {
    int i = int(gl_FragCoord.x), j = int(gl_FragCoord.y);
    Light light = frame[1].lights[(frame[0].pick + j) % 3];
    vec3 sum = frame[0].sun * frame[0].time + frame[1].basis * frame[0].across;
    sum += frame[0].basis[i & 1] * frame[0].weights[i % 6] + frame[0].sun[j % 3];
    colour = frame[0].view * vec4(sum, frame[1].lights[frame[1].lights[1].kind & 1].range);
    other = vec4(light.position.zxy * light.range, light.kind) * frame[0].tint;
}
