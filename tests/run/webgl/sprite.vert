// Shares a block with the fragment stage, which calls the varyings by other names, reads only part
// of one, and does not read the last.
#version 450

layout(set = 0, binding = 0) uniform Camera { mat2 turn; vec4 fog; } camera;
layout(push_constant) uniform Push { float zoom; layout(offset = 16) vec2 shift; } push;

layout(location = 1) in vec2 corner;
layout(location = 0) out vec2 outUV;
layout(location = 1) out vec4 outTint;
layout(location = 2) out float unread;

void main()
{
    gl_Position = vec4(corner, 0.0, 1.0);
    outUV = camera.turn * (corner * push.zoom + push.shift);
    outTint = vec4(0.5, 1.0, 0.25, 0.0);
    unread = corner.x;
}
