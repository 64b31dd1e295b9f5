// Outputs that other invocations read after a barrier, seen through a buffer.
#version 450

layout(vertices = 3) out;

layout(set = 0, binding = 0) buffer Seen { vec2 seen[]; };
layout(location = 0) in vec2 uv[];
layout(location = 0) out vec2 doubled[];

void main()
{
    doubled[gl_InvocationID] = 2.0 * uv[gl_InvocationID + 1];
    gl_TessLevelOuter[gl_InvocationID] = 1.0;
    barrier();
    seen[3 * gl_PrimitiveID + gl_InvocationID] = doubled[2 - gl_InvocationID];
}
