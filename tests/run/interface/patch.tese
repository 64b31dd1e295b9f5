// Inputs by vertex and by patch, with a spacing and a winding that are not the defaults.
#version 450

layout(quads, fractional_odd_spacing, cw) in;

layout(location = 0) in vec3 normal[];
layout(location = 1) patch in vec2 lift;
layout(location = 0) out vec3 blended;

void main()
{
    gl_Position = mix(gl_in[0].gl_Position, gl_in[3].gl_Position, gl_TessCoord.x) + lift.xyxy;
    blended = mix(normal[1], normal[2], gl_TessCoord.y) * gl_TessLevelOuter[1];
}
