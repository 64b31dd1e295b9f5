// Buffers in several sets and in an array, their lengths, and specialization constants.
#version 450
layout(local_size_x = 2) in;
layout(constant_id = 3) const int STEP = 5;
layout(constant_id = 4) const uint SIZE = 3;
layout(constant_id = 7) const bool NEGATE = false;
layout(set = 0, binding = 0, std430) readonly buffer Rows { float head; vec2 tail[]; } rows[2];
layout(set = 0, binding = 40, std140) uniform Frame { int base; } frame;
layout(set = 1, binding = 0, std430) buffer Results { int results[]; };
layout(push_constant) uniform Push { int extra; } push;
shared int staged[SIZE + 1u];
int state = STEP * 2;
int measure(uint i) {
    state += frame.base;
    return rows[1].tail.length() * 100 + int(rows[0].tail[i].y * 8.0) + state;
}
int twice(uint i) { int state = 3; return measure(i) + state; }
void main() {
    uint i = gl_LocalInvocationIndex;
    staged[SIZE - i] = twice(i) + results.length() + push.extra;
    barrier();
    results[i] = NEGATE ? -staged[SIZE + i - 1u] : staged[SIZE + i - 1u] % STEP + state;
}
