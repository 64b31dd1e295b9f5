#version 460

layout(location = 0) out vec4 colour;

void main() {
    float ratio = 8.0 / gl_FragCoord.x; // %21 %22 %23, a*/_#error __/:7
    colour = vec4(ratio); // %24, a*/_#error __/:8
    if (ratio < 8.0) { // %25
        colour = gl_FragCoord * ratio; // %21 %26, a*/_#error __/:10
    }
}
