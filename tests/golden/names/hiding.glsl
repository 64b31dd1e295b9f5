#version 460

layout(local_size_x = 1) in;

layout(set = 0, binding = 0) buffer Data {
    vec2 p;
    float r;
} data;

float scale = 2.0;

float scaled(float x) {
    return x * scale;
}

float reach(float scale) {
    float distance = length(data.p);
    return distance * scale;
}

void main() {
    float r = scaled(scale) + step(0.5, data.r);
    float scale2 = reach(r);
    float step2 = 0.25;
    data.r = scale2 + step2;
}
