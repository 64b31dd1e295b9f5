#version 460

layout(location = 0) in mediump vec4 tint;
layout(location = 1) in mediump vec4 exact;

layout(location = 0) out mediump vec4 colour;
layout(location = 1) out vec4 depth;

void main() {
    mediump vec4 dim = tint * 0.5;
    colour = dim * dim;
    vec4 wide = exact;
    depth = wide * 1000.0;
}
