// Inputs by vertex, several invocations, and more than one strip.
#version 450

layout(lines_adjacency, invocations = 2) in;
layout(line_strip, max_vertices = 4) out;

layout(location = 0) in vec2 uv[];
layout(location = 1) in Extra { float weight; ivec2 cell; } extra[];
layout(location = 0) out vec3 mixed;

void main()
{
    for (int i = 0; i < 4; i++) {
        gl_Position = gl_in[3 - i].gl_Position * extra[i].weight;
        mixed = vec3(uv[i], extra[1].cell.y + gl_InvocationID + 2 * gl_PrimitiveIDIn);
        EmitVertex();
        if (i == 1)
            EndPrimitive();
    }
}
