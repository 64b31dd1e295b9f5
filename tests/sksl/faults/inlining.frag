// What Skia gets wrong once it has inlined a call with constant arguments, mostly on a GPU.
#version 450

layout(binding = 0) uniform Params { vec4 v; };
layout(constant_id = 0) const int MODE = 1;
layout(location = 0) out vec4 color;

struct Brush { float width, softness; };

float ratio(float a, float k) { return k > 0.0 ? a / k : 0.25; }
float scaled(float a, float k) { float size = k * v.w; return size > 0.0 ? a / size : 0.125; }
float edge(float d, Brush brush) { return ratio(d - brush.width, brush.softness * 2.0); }
float gated(float a, float k) { float by = k < 0.5 && a > 9.0 ? 1.0 : 0.0; return a > 9.0 ? a / by : 0.0; }
float squared(float x) { return x * x; }
float bell(float x, float sigma) { float y = 0.0; if (x > 9.0) y = x / squared(sigma); return y; }
float lane(vec4 a, int i) { return i < 4 ? a[i] : 0.5; }
int spread(int a, int n) { return n != 0 && n < 32 ? (a << n) + a / n + a % n : 1; }
uint flipped(uint a) { return -a + uint(int(a) >> 30) + uint(bitCount(a)); }
int signedOf(uvec2 a) { return int(a.x) + int(a.y); }
uint inverted(uint a, uvec2 b) { return ~a + (~b).y + (~uvec2(a, 12u)).y; }
uint whole(float x) { return uint(x); }

float upTo(int count) {
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        if (i >= count) break;
        sum += 0.125;
    }
    return sum;
}

float byMode(int mode, int count) {
    float result = 0.0;
    switch (mode) {
    case 0: result = 0.5; break;
    case 2: result = upTo(count); break;
    }
    return result;
}

void main() {
    int count = int(gl_FragCoord.x) & 3;
    float none = 0.0;
    color.r = ratio(v.x, 0.0) + scaled(v.y, 0.0) + edge(v.z, Brush(0.5, 0.0));
    color.g = lane(v, 5) + gated(v.x, 0.75) + bell(v.x, 0.0) + (v.x > 9.0 ? v.y / none : 0.25);
    color.b = float(spread(count, 40) + spread(count, 0) + int(whole(3e9) >> 30)) / 8.0;
    color.a = byMode(2, count) + float(flipped(0x80000003u) & 15u) / 16.0;
    uvec2 least = uvec2(min(ivec2(11, 2), ivec2(15, MODE))) + uvec2(0x9E3779B9u, 5u);
    color.g += float(signedOf(least) & 7) / 16.0;
    color.b += float(inverted(5u, uvec2(3u, 9u)) >> 29u) / 32.0;
    switch (MODE) {
    case 1: for (int i = 0; i < count; i++) color.a += 0.25; break;
    }
}
