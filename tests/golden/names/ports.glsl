#version 460

layout(location = 0) in vec3 NORMAL0;

layout(location = 0) out vec3 outTEXCOORD1;
layout(location = 1) out vec3 outNORMAL0;

void main() {
    outNORMAL0 = NORMAL0;
    outTEXCOORD1 = -NORMAL0;
}
