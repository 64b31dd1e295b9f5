// Nothing may be concluded from the default of a constant that the host can override.
#version 450
layout(constant_id = 0) const int RADIUS = 3;
layout(constant_id = 1) const int MODE = 1;
layout(constant_id = 2) const bool DOUBLED = true;
const int REACH = RADIUS * 2 - 1;
const int LOW_BITS = (MODE - 7) & 3;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
    float sum = 0.0;
    for (int i = -REACH; i <= REACH; i++)
        sum += uv.x + float(i * i);
    for (int i = 0; i < (DOUBLED ? 4 : 2); i++)
        sum += uv.y;
    colour = vec4(sum, (MODE - 2) % 3, LOW_BITS, 1.0);
}
