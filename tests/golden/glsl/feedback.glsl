#version 460

layout(xfb_buffer = 1, xfb_stride = 28) out gl_PerVertex {
    layout(xfb_buffer = 1, xfb_stride = 28, xfb_offset = 0) vec4 gl_Position;
};

layout(location = 0, xfb_buffer = 1, xfb_stride = 28, xfb_offset = 16) out vec3 speed;

void main() {
    gl_Position = vec4(1.0);
    speed = vec3(2.0);
}
