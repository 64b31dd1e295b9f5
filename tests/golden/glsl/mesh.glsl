#version 460
#extension GL_EXT_mesh_shader : require

layout(local_size_x = 3) in;
layout(max_vertices = 3, max_primitives = 1, triangles) out;

layout(location = 0) perprimitiveEXT out vec3 tint[];

taskPayloadSharedEXT vec4 corners[3];

void main() {
    SetMeshOutputsEXT(3u, 1u);
    vec4 position = corners[gl_LocalInvocationIndex];
    position.y = -position.y;
    gl_MeshVerticesEXT[gl_LocalInvocationIndex].gl_Position = position;
    gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0u, 1u, 2u);
    gl_MeshPrimitivesEXT[0].gl_PrimitiveID = 7;
    tint[0] = vec3(1.0);
}
