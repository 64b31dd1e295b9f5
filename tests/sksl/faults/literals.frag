// Skia gives a literal no type, and switches only on an int.
#version 450

layout(constant_id = 0) const uint SHIFT = 7u;
layout(location = 0) out vec4 color;

void main() {
    bool left = gl_FragCoord.x < 9.0;
    color.r = float(int(left ? 0.0 : 1.5)) + float(abs(left ? 1 : -2) + max(left ? 1 : 5, 3)) / 8.0;
    color.g = float((left ? 0x80000000u : 1u) >> 30u) + float((left ? 3u : 5u) - 4u) / 4e9;
    color.b = float((left ? 0xF0000000u : 1u) > 2u) + float((16u - SHIFT * 3u) >> 30u) / 4.0;
    color.g += float((uint(gl_FragCoord.x) * 0u - (SHIFT + 1u) * 3u) >> 30u) / 16.0;
    switch (uint(gl_FragCoord.y) - 1u) {
    case 0u: color.a = 0.25; break;
    case 0xFFFFFFFFu: color.a = 0.5; break;
    default: color.a = 1.0;
    }
}
