// Inputs of every shape, the built-ins that depend on how the triangle is drawn, and depth.
#version 450

struct Surface {
    vec3 normal;
    float gloss;
};

layout(location = 0) in vec2 uv;
layout(location = 1) flat in ivec2 cell;
layout(location = 2) in mat2 turn;
layout(location = 4) in float weights[2];
layout(location = 6) in Surface surface;
layout(location = 8) in Extra { vec2 offset; flat float level; } extra;

layout(location = 0) out vec4 colour;
layout(location = 2) out vec4 place;

void main()
{
    if (int(gl_FragCoord.x) == 3)
        discard;
    colour = vec4(turn * uv + extra.offset, weights[0] - weights[1], extra.level * float(cell.x - cell.y));
    colour.xyz += surface.normal * surface.gloss;
    place = gl_FrontFacing ? gl_FragCoord : -gl_FragCoord;
    gl_FragDepth = gl_FragCoord.z * 0.5;
}
