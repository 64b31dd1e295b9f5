#version 460

layout(set = 0, binding = 0) uniform Camera {
    mat4 matrix;
} camera;

layout(location = 0) in vec3 position;

invariant gl_Position;
layout(location = 2) out vec2 uv;

layout(location = 3) out Extra {
    int instance;
    float fade;
} extra;

void main() {
    uv = position.xy;
    extra.instance = gl_InstanceIndex;
    extra.fade = float(gl_VertexIndex);
    gl_Position = camera.matrix * vec4(position, 1.0);
    gl_Position.y = -gl_Position.y;
    gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;
}
