// In ESSL 1.00 gl_FragCoord and gl_FragColor may have 16 bits, which these results must not inherit.
#version 450
layout(location = 0) out vec4 colour;

void main() {
    colour = vec4(gl_FragCoord.xy * 100.01, 1.0, 2.0);
    colour += 3000.0;
    if (gl_FragCoord.y < 2.0) return;
    colour = fract(colour * 0.25);
}
