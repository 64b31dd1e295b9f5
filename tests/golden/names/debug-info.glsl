#version 460

struct Tint {
    float gain;
};

layout(location = 0) out vec4 colour;

float boost(Tint tint) {
    return tint.gain * 2.0;
}

void main() {
    Tint warm = Tint(gl_FragCoord.x);
    colour = vec4(boost(warm));
}
