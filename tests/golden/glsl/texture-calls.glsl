#version 460

layout(set = 0, binding = 0) uniform sampler2D image;
layout(set = 0, binding = 1) uniform sampler2DShadow shadow;
layout(set = 0, binding = 2) uniform sampler1D ramp;

layout(location = 0) in vec4 at;

layout(location = 0) out vec4 colour;

void main() {
    colour = textureProjOffset(image, at.xyw, ivec2(1, -1), 0.5);
    colour += textureGrad(image, at.xy, at.zw, at.wz) * textureProj(shadow, at);
    colour +=
        textureGather(image, at.xy, 2) + textureLod(ramp, at.x, 1.0) / float(textureSize(ramp, 0));
}
