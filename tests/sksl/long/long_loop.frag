// A loop of more trips than one of Skia's may have.
#version 450

layout(binding = 0) uniform Params { int trips; };
layout(location = 0) out ivec4 sums;

void main() {
    int sum = 0, i = 0;
    for (; i < trips + int(gl_FragCoord.x); i++) sum = (sum * 3 + i) % 1021;
    sums = ivec4(sum, i / 1024, i % 1024, 1);
}
