// Cell noise over a three-lane integer hash, turned into floats through its bits.
#version 450

layout(binding = 0) uniform Params { vec2 size; float time; int octaves; };
layout(location = 0) out vec4 color;

uvec3 hash(uvec3 v) {
    v = v * 1664525u + 1013904223u;
    v.x += v.y * v.z; v.y += v.z * v.x; v.z += v.x * v.y;
    v ^= v >> 16u;
    v.x += v.y * v.z; v.y += v.z * v.x; v.z += v.x * v.y;
    return v;
}

vec3 random(ivec3 cell) {
    return uintBitsToFloat(hash(uvec3(cell)) >> 9 | 0x3F800000u) - 1.0;
}

vec2 nearest(vec2 p, int layer) {
    vec2 best = vec2(8.0);
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) {
            ivec2 cell = ivec2(floor(p)) + ivec2(x, y);
            float d = distance(p, vec2(cell) + 0.5 + 0.4 * sin(time + 6.28 * random(ivec3(cell, layer)).xy));
            if (d < best.x) best = vec2(d, best.x);
            else if (d < best.y) best.y = d;
        }
    return best;
}

void main() {
    vec2 p = gl_FragCoord.xy / size * 3.0 - 1.0, sum = vec2(0.0);
    for (int i = 0; i < clamp(octaves, 1, 3); i++, p = mat2(1.6, 1.2, -1.2, 1.6) * p)
        sum += nearest(p, i) / float(2 << i);
    color = vec4(sum, sum.y - sum.x, 1.0);
}
