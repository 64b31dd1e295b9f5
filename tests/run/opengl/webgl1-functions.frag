// The functions that ESSL 1.00 lacks.
#version 450
layout(binding = 0) uniform Shape { float bend; int turns; };
layout(location = 0) out vec4 colour;

void main() {
    vec2 p = gl_FragCoord.xy * 0.25 - 2.125;
    ivec2 n = ivec2(gl_FragCoord.xy) - 7;
    vec2 whole;
    vec2 rounded = modf(p, whole) + whole * 2.0 + trunc(p * 3.0) + roundEven(p * 2.0) * 4.0;
    ivec2 steps = abs(n) + sign(n) * 3 + min(n, 2) + max(n, n.yx) + clamp(n, -2, 3) + (n + 7) % 5;
    vec2 curves = sinh(p) + cosh(p) + tanh(p) + asinh(p) + acosh(abs(p) + 1.0) + atanh(p * 0.3);
    mat4 m = mat4(5.0) + outerProduct(vec4(p, 1.0, 0.5), vec4(0.3, p.yx, 0.7)) * 0.25;
    vec4 solved = inverse(m) * vec4(1.0, 2.0, 3.0, 4.0) + transpose(m)[1];
    solved.xyz += inverse(mat3(m)) * vec3(3.0, 1.0, 2.0);
    solved.xy += inverse(mat2(m)) * vec2(2.0, determinant(m) * 0.01);
    for (int i = 0; i < clamp(turns, 0, 3); i++)
        solved[i] += bend;
    colour = solved + vec4(rounded + vec2(steps), curves);
}
