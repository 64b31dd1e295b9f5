// SPIR-V's modulo takes the divisor's sign, where OpenGL's `%` is undefined.
#version 450
layout(location = 0) out vec4 colour;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy) - 7;
    int sum = 0;
    for (int i = 0; i < 5; i++)
        sum += i % 3;
    colour = vec4(at % 3, at.x % -5, at.y % 4 + sum);
}
