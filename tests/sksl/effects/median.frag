// A median filter: an insertion sort of a local array, and a histogram.
#version 450

layout(binding = 0) uniform Params { vec2 size; int rank; };
layout(binding = 1) uniform sampler2D image;
layout(location = 0) out vec4 color;

void swap(inout float a, inout float b) { float t = a; a = b; b = t; }

float[9] sorted(float values[9]) {
    for (int i = 1; i < values.length(); i++)
        for (int j = i; j > 0 && values[j - 1] > values[j]; j--)
            swap(values[j - 1], values[j]);
    return values;
}

void main() {
    ivec2 last = textureSize(image, 0) - 1;
    ivec2 center = ivec2(gl_FragCoord.xy) % (last + 1);
    float window[9];
    int bins[4] = int[](0, 0, 0, 0);
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++) {
            int at = y * 3 + x;
            window[at] = texelFetch(image, clamp(center + ivec2(x, y) - 1, ivec2(0), last), 0).g;
            bins[int(window[at] * 3.9)]++;
        }
    color = vec4(sorted(window)[rank], vec2(bins[0], bins[rank % 4]) / 9.0, 1.0);
}
