// Arrays of arrays, which GLSL 3.30 and ESSL 3.00 lack, in a table, a local and a block.
#version 450
layout(binding = 0) uniform Weights { vec4 weights[2][3]; float last; };
layout(location = 0) out vec4 colour;
const float kernel[2][3] = {{1.0, 2.0, 3.0}, {5.0, 7.0, 11.0}};

float sum(float row[3]) { return row[0] + 2.0 * row[1] + 4.0 * row[2]; }

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy) % ivec2(3, 2);
    float copy[2][3] = kernel;
    copy[at.y][at.x] = last;
    colour = weights[at.y][at.x] * sum(copy[1 - at.y]) + sum(copy[at.y]);
}
