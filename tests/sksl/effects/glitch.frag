// Block shifts and a channel split, with separate samplers, an array of textures and a gather.
#version 450

layout(binding = 0) uniform Params { vec2 size; uint frame; float amount; };
layout(binding = 1) uniform texture2D layers[2];
layout(binding = 2) uniform sampler smoothly;
layout(binding = 3) uniform sampler2D mask;
layout(location = 0) out vec4 color;

vec4 tap(texture2D layer, vec2 uv) {
    return textureLod(sampler2D(layer, smoothly), uv, 0.0);
}

void main() {
    vec2 uv = gl_FragCoord.xy / size;
    uint band = uint(gl_FragCoord.y) >> 3 ^ frame * 0x9E3779B9u;
    band ^= band << 13;
    band ^= band >> 17;
    uv.x += float(int(band % 5u) - 2) * amount;
    vec3 split;
    for (uint channel = 0u; channel < 3u; channel++)
        split[(channel + band) % 3u] = tap(layers[frame & 1u], uv + 0.01 * float(channel))[channel];
    vec4 corners = textureGather(mask, uv + 0.003, 1);
    float edge = textureOffset(mask, uv, ivec2(1, -1)).r - textureProj(mask, vec3(uv, 2.0)).r;
    color = vec4(split * dot(corners, vec4(0.1, 0.2, 0.3, 0.4)) + 0.3 * edge, 1.0);
}
