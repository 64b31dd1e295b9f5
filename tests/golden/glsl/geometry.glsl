#version 460

layout(triangles) in;
layout(line_strip, max_vertices = 3) out;

layout(location = 0) in vec3 normal[];

layout(location = 0) out vec3 shade;

void main() {
    for (int i = 0; i < 3; i++) {
        gl_Position = gl_in[i].gl_Position;
        shade = normal[i];
        EmitVertex();
    }
    EndPrimitive();
}
