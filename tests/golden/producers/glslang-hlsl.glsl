#version 460

struct VSOutput {
    vec4 Pos;
    vec2 UV;
};

layout(location = 0) in vec3 Pos;
layout(location = 1) in vec2 UV;

layout(location = 0) out vec2 outUV;

void main() {
    VSOutput result;
    result.Pos = vec4(Pos, 1.0);
    result.UV = UV * 0.5;
    gl_Position = result.Pos;
    outUV = result.UV;
}
