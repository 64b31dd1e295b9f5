// std140 rounds a struct up to 16 bytes, explicit offsets leave gaps, and halves lie far apart.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 2) in;
struct Small { float value; };
struct Pair { Small first; Small rest[2]; vec2 tail; };
layout(set = 0, binding = 0, std140) uniform In {
    Pair pairs[2]; float16_t halves[3]; f16mat2x3 m; layout(offset = 256) Small late; layout(offset = 300) int last;
} src;
layout(set = 0, binding = 1, std140) buffer Out { Pair pairs[2]; float16_t halves[2][3]; f16mat2x3 m[2]; layout(offset = 400) float sums[2]; } dst;
layout(push_constant) uniform Push { layout(offset = 16) vec3 shift; layout(offset = 4) float scale; } push;
void twice(inout float x) { x += x; }
void main() {
    uint i = gl_LocalInvocationIndex;
    dst.pairs[i] = src.pairs[1u - i];
    twice(dst.pairs[i].rest[i].value);
    dst.halves[i] = src.halves;
    dst.m[i] = src.m;
    dst.m[i][i].y = src.halves[2];
    dst.sums[i] = src.late.value + float(src.last) + push.shift[i] * push.scale;
}
