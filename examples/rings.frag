// Rings that spread from a point. rings.spvasm is this shader compiled.
#version 450
layout(set = 0, binding = 0) uniform Params {
    vec2 centre;
    float time;
    int count;
} params;
layout(location = 0) out vec4 colour;

float ring(float d, float radius) {
    return 1.0 - smoothstep(0.0, 2.0, abs(d - radius));
}

void main() {
    float d = distance(gl_FragCoord.xy, params.centre);
    float glow = 0.0;
    for (int i = 0; i < params.count; i++) {
        glow += ring(d, 12.0 * (float(i) + fract(params.time)));
    }
    colour = vec4(glow * vec3(0.25, 0.5, 1.0), 1.0);
}
