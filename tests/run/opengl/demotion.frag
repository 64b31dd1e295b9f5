// A demoted fragment still gives its neighbours their derivatives, also on the next trip.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) out vec4 colour;

void main() {
    vec2 p = gl_FragCoord.xy * gl_FragCoord.yx;
    for (int i = 0; i < 2; i++) {
        p = p * 0.5 + dFdx(p * p) * 0.125;
        if (int(gl_FragCoord.x) % 3 == i + 1) demote;
    }
    colour = vec4(p, 0.0, 1.0);
    if (gl_FragCoord.y < 3.0) return;
    colour.z = 1.0;
}
