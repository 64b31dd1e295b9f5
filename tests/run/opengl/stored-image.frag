// Before GLSL 4.20 an image cannot state its unit, so the host takes it from the reflection.
#version 450
layout(set = 1, binding = 0, r32f) writeonly uniform image2D marks;

void main() {
    imageStore(marks, ivec2(1), vec4(0.25));
}
