#version 460

layout(location = 0) out vec4 colour;

void mainImage(out vec4 fragColor, vec2 fragCoord) {
    fragColor = vec4(fract(fragCoord * 0.1), 0.0, 1.0);
}

void main() {
    mainImage(colour, gl_FragCoord.xy);
}
