// What WebGL 1 restricts: a loop with a computed bound, computed indices, a switch, a remainder, a
// constant array, a row-major matrix and a derivative.
#version 450

struct Light { vec3 colour; float reach; };

layout(set = 0, binding = 3) uniform Lights {
    layout(row_major) mat2 skew;
    Light lights[3];
    int count;
};

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 colour;

const float steps[3] = float[](0.125, 0.5, 0.25);

void main()
{
    vec2 p = skew * place;
    vec3 sum = vec3(0.0);
    int i = count;
    while (i-- > 0)
        sum += lights[i].colour * max(lights[i].reach - length(p), 0.0);
    int column = int(gl_FragCoord.x);
    switch (column % 3) {
    case 0:
        sum.r = steps[column / 3];
    case 1:
        sum.g += dFdx(place.x);
    }
    colour = vec4(sum, 1.0);
}
