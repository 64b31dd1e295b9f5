#version 460

layout(constant_id = 1) const int COUNT = 4;
const int derived = COUNT * 2;
layout(constant_id = 2) const float GAIN = -0.5;
layout(constant_id = 0) const uint spec0 = 1u;

layout(local_size_x_id = 0) in;

layout(set = 0, binding = 5) buffer Data {
    float values[];
};

shared float window[derived + 0];

void main() {
    window[1] = GAIN;
    barrier();
    values[COUNT] = window[1];
}
