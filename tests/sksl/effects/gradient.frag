// A gradient whose stops are structs in a uniform block, with bools and a uint for flags.
#version 450

struct Stop { vec4 color; float at; bool isHard; };
layout(binding = 0) uniform Gradient {
    layout(row_major) mat3x2 toGradient;
    Stop stops[4];
    uint stopCount, flags;
    bvec2 mirrors;
    float weights[2][3];
} gradient;
layout(push_constant) uniform Push { vec2 size; } push;
layout(location = 0) out vec4 color;

vec4 between(Stop a, Stop b, float t) {
    return a.isHard ? a.color : mix(a.color, b.color, clamp((t - a.at) / (b.at - a.at), 0.0, 1.0));
}

void main() {
    vec2 p = gradient.toGradient * vec3(gl_FragCoord.xy / push.size, 1.0);
    p = mix(p, abs(p), gradient.mirrors);
    float t = (gradient.flags & 2u) != 0u ? length(p) : p.x;
    uint i = 0u;
    while (i + 2u < gradient.stopCount && t > gradient.stops[i + 1u].at)
        ++i;
    color = between(gradient.stops[i], gradient.stops[i + 1u], t);
    color.rgb *= gradient.weights[i & 1u][gradient.flags % 3u];
}
