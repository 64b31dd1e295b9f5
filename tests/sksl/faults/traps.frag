// What Skia folds, rejects or computes wrongly unless it is written another way.
#version 450

layout(binding = 0) uniform Params { float zero; vec4 v; };
layout(location = 0) out vec4 color;

struct Pair { float half_, shader; };
float counter;

float bump(float old) { counter += 3.0; return old; }
vec3 shifted(vec3 a) { return vec3(0.5, a.xy); }
float digits(float high, float low) {
    for (int i = 0; i < 3; i++)
        if (high > 50.0) return 1.0;
    return high * 4.0 + low;
}

void main() {
    float unpremul = gl_FragCoord.x < 9.0 ? zero / zero : 1.0;
    float largest = 3.4028234e38, float3 = 1.0 / (gl_FragCoord.y > 4.0 ? zero : 0.0);
    vec4 a = v, b = v;
    a = vec4(0.9, a.xyz);
    b.yz = b.xy;
    b.xyz = shifted(b.xyz);
    Pair pair = Pair(v.x, v.y);
    pair = Pair(pair.shader, pair.half_);
    mat2 m = mat2(v);
    m = mat2(m[1], m[0]);
    counter = 1.0;
    color = a + 2.0 * b + vec4(pair.half_ - pair.shader, m[1].x, bump(counter), digits(v.x, digits(v.y, v.z)));
    color += vec4(unpremul != unpremul, isinf(float3), isinf(largest * v.x), zero > 0.0 ? v.x / 0.0 : 1.0);
}
