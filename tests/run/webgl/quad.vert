#version 450

layout(location = 1) in vec2 corner;
layout(location = 0) out vec2 at;

void main()
{
    gl_Position = vec4(corner, 0.0, 1.0);
    at = corner * 0.5 + 0.5;
}
