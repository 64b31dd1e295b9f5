#version 450

layout(local_size_x = 4) in;
layout(set = 0, binding = 0) readonly buffer Source { vec3 points[]; };
layout(set = 0, binding = 1) writeonly buffer Result { vec3 blended[]; };

void main()
{
    uint i = gl_GlobalInvocationID.x;
    blended[i] = points[i].zxy + points[i] * 0.625;
}
