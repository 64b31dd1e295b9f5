#version 460

layout(location = 0) out vec4 skFragColor;

void main() {
    if (gl_FragCoord.x < 10.0) {
        skFragColor = vec4(1.0);
    } else {
        vec4 tint = vec4(1.0);
        tint.zx = vec2(0.0, 1.0);
        skFragColor = tint;
    }
}
