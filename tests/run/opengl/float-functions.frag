// The packing and exponent functions that GLSL 3.30 and ESSL 3.00 lack.
#version 450
layout(location = 0) out uvec4 packs;
layout(location = 1) out vec4 bytes;
layout(location = 2) out vec4 shorts;
layout(location = 3) out vec4 powers;

void main() {
    vec2 p = gl_FragCoord.xy;
    vec4 x = vec4(p * 0.13 - 1.21, 1.17 - p * 0.11);
    packs = uvec4(packUnorm4x8(x), packSnorm4x8(x), packUnorm2x16(x.xy), packSnorm2x16(x.zw));
    uint bits = uint(p.x + 20.0 * p.y) * 0x9E3779B9u | (p.x < 1.0 ? 0x80008080u : 0u);
    bytes = unpackUnorm4x8(bits) + 2.0 * unpackSnorm4x8(bits);
    shorts = vec4(unpackUnorm2x16(bits), unpackSnorm2x16(bits));
    ivec2 exponent;
    powers.xy = frexp(x.xy * floor(p.x), exponent) + vec2(exponent);
    powers.zw = ldexp(fma(x.zw, x.xy, p), ivec2(p) * 4 - 30);
}
