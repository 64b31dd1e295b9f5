#version 460
#extension GL_EXT_samplerless_texture_functions : require

layout(set = 0, binding = 0) uniform texture2D albedo;
layout(set = 0, binding = 1) uniform sampler smoothly;
layout(set = 0, binding = 2) uniform sampler blocky;

layout(location = 0) in vec2 uv;

layout(location = 0) out vec4 colour;

vec4 tap(texture2D image, sampler how, vec2 at) {
    return texture(sampler2D(image, how), at);
}

void main() {
    colour =
        tap(albedo, smoothly, uv) + tap(albedo, blocky, uv) + texelFetch(albedo, ivec2(1, 2), 0);
}
