// For a GPU, Skia puts a `u` before a uniform's name, and respells any `_X` in it.
#version 450

layout(binding = 0) uniform Params { float offset_X, Time, v, uv, uw, w; };
layout(location = 0) out vec4 color;

float uTime;

void main() {
    uTime = Time * 0.5;
    color = vec4(offset_X, uTime, v - uv * 0.5, w - uw * 0.5);
}
