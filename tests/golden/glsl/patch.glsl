#version 460

layout(vertices = 3) out;

layout(location = 0) patch out float area;

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    barrier();
    area = gl_out[0].gl_Position.x;
    gl_TessLevelInner[0] = 4.0;
}
