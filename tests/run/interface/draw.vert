#version 460
// Slang's SV_VertexID and SV_InstanceID, beside Vulkan's own indices.
layout(location = 0) out ivec4 counts;
layout(location = 1) out ivec2 bases;

void main() {
    counts = ivec4(gl_VertexIndex - gl_BaseVertex, gl_InstanceIndex - gl_BaseInstance,
                   gl_VertexIndex, gl_InstanceIndex);
    bases = ivec2(gl_BaseVertex, gl_BaseInstance);
    gl_Position = vec4(0.0);
}
