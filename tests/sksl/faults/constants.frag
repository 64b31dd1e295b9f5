// For a GPU, Skia makes a constant of any local that nothing left in the program writes.
#version 450

layout(constant_id = 0) const int MODE = 1;
layout(location = 0) out vec4 color;

void main() {
    int steps[2] = int[](-3, 7);
    uint mask = 0x80000000u;
    float weight = 0.0;
    int mode = MODE + 1;
    if (mode == 3) {
        mask = uint(gl_FragCoord.x);
        weight = gl_FragCoord.y;
    }
    color.r = float(uint(steps[0]) >> uint(gl_FragCoord.x) & 3u) / 4.0;
    color.g = float(int(mask) >> int(gl_FragCoord.y) + 20 & 7) / 8.0;
    color.b = gl_FragCoord.x > 99.0 ? gl_FragCoord.y / weight : 0.5;
    color.a = 1.0;
}
