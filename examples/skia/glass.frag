// Breaks a picture into panes of stained glass. Strict SkSL has none of the things marked *.
#version 450

layout(binding = 0) uniform Params {
    vec2 size;
    int panes;
    uint seed; // *
};
layout(binding = 1) uniform sampler2D picture;
layout(location = 0) out vec4 color;

const float SHADES[4] = float[](1.0, 0.88, 0.76, 0.64); // *

float random(inout uint state) {
    state = state * 1664525u + 1013904223u;
    return float(state >> 16) / 65536.0; // *
}

void main() {
    uint state = seed;
    float nearest = 1e9, second = 1e9;
    for (int i = 0; i < panes; i++) { // *
        vec2 center = vec2(random(state), random(state));
        float away = distance(gl_FragCoord.xy, center * size);
        second = min(second, max(away, nearest));
        if (away < nearest) {
            nearest = away;
            color = vec4(textureLod(picture, center, 0.0).rgb * SHADES[i & 3], 1.0); // *
        }
    }
    if (second - nearest < 2.0) discard; // *
}
