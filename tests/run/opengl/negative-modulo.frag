// SPIR-V's modulo takes the divisor's sign, where OpenGL's `%` is undefined. ESSL 1.00 lacks the
// bit operators too.
#version 450
layout(location = 0) out vec4 colour;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy) - 7;
    int sum = 0;
    for (int i = 0; i < 5; i++)
        sum += i % 3;
    ivec2 bits = ((at * 37 ^ at.yx) & at.x - 11 | at.y) >> (sum + at.x & 3);
    sum += 9 * (bits.x << (at.y & 3)) + bits.y;
    colour = vec4(at % 3 + 10 * (-7 % (abs(at) + 1)), at.x % -5, at.y % 4 + sum);
}
