#version 460

layout(set = 0, binding = 0) uniform Skin {
    mat4 bones[2];
    mat3 twist;
} skin;

layout(location = 0) in vec4 position;
layout(location = 1) in vec2 weights;

layout(location = 0) out vec3 side;

void main() {
    mat4 blend = skin.bones[0] * weights.x + skin.bones[1] * weights.y;
    mat4 transform = mat4(
        vec4(0.5, 0.0, 0.0, 0.0), vec4(0.0, 0.5, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 0.0),
        vec4(0.5, 0.5, 0.0, 1.0));
    gl_Position = transform * blend * position;
    mat3 uneven = mat3(
        skin.twist[0] + skin.twist[1], skin.twist[1] - skin.twist[1],
        skin.twist[2] + skin.twist[2]);
    side = uneven * position.xyz;
}
