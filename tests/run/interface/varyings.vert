// Attributes and outputs of every shape, and the indices of vertex and instance.
#version 450

struct Surface {
    vec3 normal;
    float gloss;
};

layout(push_constant) uniform Push { mat4 projection; uint tag; } push;

layout(location = 0) in vec3 position;
layout(location = 2) in mat2 spin;
layout(location = 5) in ivec2 tile;

layout(location = 0) out vec2 uv;
layout(location = 1) flat out ivec2 cell;
layout(location = 2) out mat2 turn;
layout(location = 4) out float weights[2];
layout(location = 6) out Surface surface;
layout(location = 8) out Extra { vec2 offset; flat float level; } extra;

void main()
{
    gl_Position = push.projection * vec4(position, 1.0);
    gl_PointSize = position.z;
    uv = spin * position.xy;
    cell = tile + ivec2(gl_VertexIndex, gl_InstanceIndex);
    turn = transpose(spin);
    weights = float[](position.y, position.x);
    surface = Surface(position.zyx, float(push.tag));
    extra.offset = spin[1];
    extra.level = spin[0].y;
}
