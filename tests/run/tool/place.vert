#version 450

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 shift;
layout(location = 0) out float height;

void main()
{
    gl_Position = vec4(position.zxy + shift, 1.0);
    height = position.y * 0.625;
}
