#version 460

layout(local_size_x = 1) in;

struct Ball {
    vec3 centre;
    float radii[2];
};

layout(set = 0, binding = 0) buffer Data {
    Ball from;
    Ball to;
} data;

void main() {
    Ball ball = data.from;
    ball.radii[1] *= 2.0;
    data.to = ball;
}
